"""Spider for Gymnasium: `gymnasium.make("spidercore_gym:Spider-v0", variant=..., rules=...)`."""

try:
    import gymnasium
except ImportError:
    raise ImportError('spidercore_gym needs Gymnasium: pip install ".[gym]"') from None

gymnasium.register("Spider-v0", entry_point="spidercore_gym.environment:SpiderEnv")
