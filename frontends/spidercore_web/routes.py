"""The routes that give a browser the page's files."""

import gzip
import hashlib
from functools import cache

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from spidercore_art.faces import RANKS
from spidercore_web import look, pictures
from spidercore_web.assets import page_files

_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "otf": "font/otf",
}


def file_routes(source: str, headers: dict[str, str], prefix: str = "") -> list[Route]:
    """`source` is as for `page_files`."""
    files = page_files(source)

    @cache
    def packed(name: str) -> tuple[bytes, str]:
        """A file compressed, and a tag by which a browser can ask whether it has changed."""
        return gzip.compress(files[name]), f'W/"{hashlib.sha256(files[name]).hexdigest()[:16]}"'

    def file(request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in files:
            return PlainTextResponse("There is no such file.", 404)
        (compressed, tag), kind = packed(name), _TYPES.get(name.rpartition(".")[2])
        own = headers | {"ETag": tag, "Vary": "Accept-Encoding", "X-Content-Type-Options": "nosniff"}
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers=own)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(compressed, headers=own | {"Content-Encoding": "gzip"}, media_type=kind)
        return Response(files[name], headers=own, media_type=kind)

    return [Route(f"{prefix}/", file), Route(f"{prefix}/{{name}}", file)]


def picture_route() -> Route:
    """For a page whose Content-Security-Policy allows pictures only from its own origin."""

    def answer(request: Request) -> Response:
        asked = request.query_params
        ranks = tuple(asked.get("ranks", "").split())
        ranks = (
            ranks
            if len(ranks) == len(RANKS) and all(len(each) <= 2 and each.isalnum() for each in ranks)
            else RANKS
        )
        card_set = look.SETS_IN_USE.get(asked.get("set", ""))
        files = pictures.ours(asked.get("four") == "1", ranks) | (
            pictures.of_the_set(card_set) if card_set else {}
        )
        # This process may not have met the set yet. Our own face then stands in, and is not kept.
        name = asked.get("name", "")
        if not (file := files.get(name) or files.get(name.replace(" own", " classic"))):
            return PlainTextResponse("There is no such picture.", 404)
        headers = {
            "Cache-Control": "max-age=3600" if card_set or not asked.get("set") else "no-store",
            # Even if someone opens an SVG file as a page, no script in it runs.
            "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
            "X-Content-Type-Options": "nosniff",
            "Access-Control-Allow-Origin": "*",
        }
        return Response(file.data, headers=headers, media_type=file.media_type)

    return Route("/picture", answer)
