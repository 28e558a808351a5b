"""The Python that a static site runs, as one archive."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

_LIBRARIES = {"attrs": ("attr", "attrs"), "pluggy": ("pluggy",)}
# Only what a browser can use: no other frontend, no server, no kernels, and the fonts as files of the page.
_OTHER_FRONTENDS = "desktop", "terminal", "web"
_LEFT_OUT = {"__pycache__", "tuned", "page", ".otf", ".po", ".pyi", ".md"}


def bundle(plugins: Sequence[Path]) -> bytes:
    """The same files always give the same bytes, so a site that has not changed is not fetched again."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, content in _contents(plugins):
            files.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def licences() -> Iterator[tuple[str, str]]:
    """The name and the licence of each distribution in the archive."""
    for name in ("spidercore", *_LIBRARIES):
        for file in metadata.files(name) or ():
            if file.name.startswith("LICENSE"):
                yield name, file.read_text("utf-8")


def _contents(plugins: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    ours = metadata.distribution("spidercore")
    points = [
        each for each in ours.entry_points.select(group="spidercore") if each.name not in _OTHER_FRONTENDS
    ]
    packages = ["spidercore", "spidercore_art", "spidercore_web", *(each.module for each in points)]
    for package in (*packages, *(name for names in _LIBRARIES.values() for name in names)):
        yield from _package(package)
    record = f"spidercore-{ours.version}.dist-info"
    yield f"{record}/METADATA", f"Metadata-Version: 2.1\nName: spidercore\nVersion: {ours.version}\n".encode()
    lines = "".join(f"{each.name} = {each.value}\n" for each in points)
    yield f"{record}/entry_points.txt", f"[spidercore]\n{lines}".encode()
    for place, path in enumerate(plugins):
        yield f"built-in-plugins/{place:03}/{path.name}", path.read_bytes()


def _package(name: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(name)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not _LEFT_OUT & {*inside.parts, path.suffix}:
            yield f"{name}/{inside.as_posix()}", path.read_bytes()
