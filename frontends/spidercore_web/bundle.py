"""The Python that a static site runs, as one archive."""

import ast
import io
import re
import sys
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from spidercore import SpiderError

_LIBRARIES = {"attrs": ("attr", "attrs"), "pluggy": ("pluggy",)}
# Only what a browser can use: no other frontend, no server, and the fonts as files of the page.
_OTHER_FRONTENDS = "desktop", "terminal", "web"
_LEFT_OUT = {"__pycache__", "page", ".otf", ".po", ".pyi", ".ts", ".md"}
# Pyodide leaves these out of the standard library.
_NOT_IN_A_BROWSER = {
    "curses",
    "dbm",
    "fcntl",
    "grp",
    "pwd",
    "readline",
    "resource",
    "termios",
    "tkinter",
    "turtle",
    "venv",
    "winreg",
}


def bundle(plugins: Sequence[Path], card_sets: Sequence[Path] = ()) -> bytes:
    """The same files always give the same bytes, so a site that has not changed is not fetched again."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        for name, content in (*_contents(plugins), *_pictures(plugins, card_sets)):
            files.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def licences() -> Iterator[tuple[str, str]]:
    """The name and the licence of each distribution in the archive."""
    for name in ("spidercore", *_LIBRARIES):
        for file in metadata.files(name) or ():
            if file.name.startswith("LICENSE"):
                yield name, file.read_text("utf-8")


def require_its_imports(plugin: Path) -> None:
    """Refuse a plugin file that would run here, but not in a browser."""
    available = {*_packages(), *sys.stdlib_module_names} - _NOT_IN_A_BROWSER
    for line, module in _imports(ast.parse(plugin.read_bytes())):
        if module not in available:
            raise SpiderError(
                f"{plugin.name}, line {line}, imports {module}, which a site does not have: a plugin there can import "
                "only spidercore, attrs, pluggy and the standard library."
            )


def _imports(node: ast.AST) -> Iterator[tuple[int, str]]:
    """Those that the code cannot do without, by line: none that is only tried, or only for types."""
    if isinstance(node, ast.Import):
        yield from ((node.lineno, each.name.partition(".")[0]) for each in node.names)
    elif isinstance(node, ast.ImportFrom) and node.module:
        yield node.lineno, node.module.partition(".")[0]
    elif not _is_optional(node):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _is_optional(node: ast.AST) -> bool:
    if isinstance(node, ast.Try):
        return any(
            re.search("ImportError|ModuleNotFoundError", ast.unparse(each.type))
            for each in node.handlers
            if each.type
        )
    return isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")


def _entry_points() -> list[metadata.EntryPoint]:
    points = metadata.distribution("spidercore").entry_points.select(group="spidercore")
    return [each for each in points if each.name not in _OTHER_FRONTENDS]


def _packages() -> list[str]:
    ours = ["spidercore", "spidercore_art", "spidercore_web", *(each.module for each in _entry_points())]
    return [*ours, *(name for names in _LIBRARIES.values() for name in names)]


def _contents(plugins: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    ours, points = metadata.distribution("spidercore"), _entry_points()
    for package in _packages():
        yield from _package(package)
    record = f"spidercore-{ours.version}.dist-info"
    yield f"{record}/METADATA", f"Metadata-Version: 2.1\nName: spidercore\nVersion: {ours.version}\n".encode()
    lines = "".join(f"{each.name} = {each.value}\n" for each in points)
    yield f"{record}/entry_points.txt", f"[spidercore]\n{lines}".encode()
    for place, path in enumerate(plugins):
        yield f"built-in-plugins/{place:03}/{path.name}", path.read_bytes()


def _pictures(plugins: Sequence[Path], card_sets: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    """A card set's folder keeps its place beside its plugin file, so that the plugin finds it there."""
    for place, plugin in enumerate(plugins):
        for folder in (each for each in card_sets if each.is_relative_to(plugin.parent)):
            for path in sorted(each for each in folder.iterdir() if each.suffix.lower() in (".svg", ".png")):
                yield (
                    f"built-in-plugins/{place:03}/{path.relative_to(plugin.parent).as_posix()}",
                    path.read_bytes(),
                )


def _package(name: str) -> Iterator[tuple[str, bytes]]:
    spec = find_spec(name)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not _LEFT_OUT & {*inside.parts, path.suffix}:
            yield f"{name}/{inside.as_posix()}", path.read_bytes()
