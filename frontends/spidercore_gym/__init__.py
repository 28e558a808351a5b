"""Spider for Gymnasium: `gymnasium.make("spidercore_gym:Spider-v0", variant=..., rules=...)`."""

from spidercore import how_to_install

try:
    import gymnasium
except ImportError:
    raise ImportError(f"spidercore_gym needs Gymnasium: {how_to_install('gym')}") from None

_LIMIT = gymnasium.envs.registration.WrapperSpec(
    "limit", "spidercore_gym.environment:_defer_to_the_time_limit", {}
)

gymnasium.register(
    "Spider-v0",
    entry_point="spidercore_gym.environment:SpiderEnv",
    max_episode_steps=1000,
    additional_wrappers=(_LIMIT,),
)
