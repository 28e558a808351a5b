"""Spider in a browser: one page, which reaches a table on a local server or in a worker of its own."""

from importlib.util import find_spec

from spidercore import Frontend, Game, Registry, hookimpl, how_to_install


def _unavailable() -> str | None:
    if all(map(find_spec, ("starlette", "uvicorn", "websockets"))):
        return None
    return f"The web frontend needs the extra called web: {how_to_install('web')}"


def _play(
    game: Game | None, registry: Registry, host: str | None = None, port: int = 0, browser: bool = True
) -> None:
    from spidercore_web.server import serve

    serve(game, registry, host, port, browser)


@hookimpl
def spider_frontends() -> list[Frontend]:
    return [Frontend("web", _play, description="A page in your browser.", unavailable=_unavailable)]
