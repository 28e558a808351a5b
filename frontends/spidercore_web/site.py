"""`spider site`: a folder of static files that runs the table in the browser."""

import hashlib
import io
import json
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from spidercore import Registry, SpiderError
from spidercore_art import icons
from spidercore_art.colours import THEMES
from spidercore_art.shapes import FONTS, document
from spidercore_table import Table
from spidercore_web import bundle, runtime
from spidercore_web.assets import HERE, files_in, page_files
from spidercore_web.site_rules import own_rules

_INDEX = "site.json"
_ICON_SIZES = 192, 512
_INSTALLABLE = b"""<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">
</head>"""
_RECIPE = re.compile(
    r"^## ([^\n]+)\n(?:(?!^## ).)*?^```python\n(# (\S+\.py)\n.*?)^```", re.DOTALL | re.MULTILINE
)


def write_site(
    folder: Path,
    registry: Registry,
    plugins: Sequence[Path],
    pyodide: Path | None,
    progress: Callable[[str], None],
) -> None:
    """Write the site, over any earlier one. Other files in the folder are left alone, and none is replaced."""
    rules = own_rules(registry)
    for path in plugins:
        bundle.require_its_imports(path)
    card_sets = _folders_of_card_sets(registry, plugins)
    files = page_files("standalone") | runtime.runtime_files(pyodide, progress)
    files |= {f"standalone/{name}": content for name, content in files_in(HERE / "page/standalone").items()}
    files["index.html"] = files["index.html"].replace(b"</head>", _INSTALLABLE)
    # The playground's workers are made from a `data:` address, and are handed their scripts.
    files["index.html"] = files["index.html"].replace(
        b"script-src 'self'", b"worker-src 'self' data: blob:; script-src 'self' blob:"
    )
    files |= {f"icon-{size}.png": _icon(size) for size in _ICON_SIZES}
    files["manifest.json"] = _manifest(rules.variant.title if rules else "Spider")
    files["python.zip"] = bundle.bundle(plugins, card_sets)
    files["recipes.json"] = json.dumps(recipes()).encode()
    files["licences.txt"] = _licences().encode()
    # A browser looks for a new version by comparing its service worker, byte for byte.
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:16]
    for name in ("service-worker.js", "standalone/engine.js"):
        files[name] = files[name].replace(b"__VERSION__", version.encode())
    sizes = {name: len(content) for name, content in files.items()}
    _write(folder, {_INDEX: json.dumps({"spidercore": version, "files": sizes}).encode()} | files)


def _folders_of_card_sets(registry: Registry, plugins: Sequence[Path]) -> list[Path]:
    """Those that the plugin files add. It raises if one is broken, or lies where a site could not take it along."""
    added = [each for name, each in registry.card_sets.items() if name not in Registry().card_sets]
    for card_set in added:
        folder = Path(card_set.folder)
        if not any(folder.is_relative_to(plugin.parent) for plugin in plugins):
            raise SpiderError(
                f"A site cannot take the card set {card_set.name} along. Put its folder beside its plugin file, and "
                f"give it as Path(__file__).with_name({folder.name!r})."
            )
        with Table(registry, store=":memory:", background=False) as table:
            table.do("set", option="cards", value=card_set.name)
    return [Path(each.folder) for each in added]


def recipes() -> list[dict[str, str]]:
    """The cookbook's rules. A wheel holds the cookbook here, and a checkout has it among the docs."""
    cookbook = next(
        path for path in (HERE / "cookbook.md", HERE.parents[1] / "docs/cookbook.md") if path.exists()
    )
    found = _RECIPE.findall(cookbook.read_text("utf-8"))
    return [{"title": title, "file": file, "code": code} for title, code, file in found]


def _write(folder: Path, files: dict[str, bytes]) -> None:
    try:
        is_a_site = (folder / _INDEX).is_file() and b'"spidercore"' in (folder / _INDEX).read_bytes()
        if not is_a_site and (taken := [name for name in files if (folder / name).exists()]):
            raise SpiderError(
                f"{folder} is not a site of ours, and already holds {taken[0]}: name another folder."
            )
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise SpiderError(f"Cannot write {error.filename or folder}: {error.strerror}.") from error


def _manifest(name: str) -> bytes:
    """What makes the site an app that can be installed."""
    pictures = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in _ICON_SIZES
    ]
    theme = THEMES["green"]
    manifest = {"name": name, "start_url": ".", "scope": ".", "display": "standalone", "icons": pictures}
    return json.dumps(manifest | {"background_color": theme.felt, "theme_color": theme.bar}).encode()


def _icon(size: int) -> bytes:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    drawing, png = document(icons.program_icon(), (size, size), (100, 100)), io.BytesIO()
    pygame.image.save(
        pygame.image.load_sized_svg(io.BytesIO(drawing.encode()), (size, size)), png, "icon.png"
    )
    return png.getvalue()


def _licences() -> str:
    pyodide = (
        "Pyodide is under the Mozilla Public License 2.0, and its source is at https://github.com/pyodide/pyodide.\n"
        "It holds CPython, which is under the Python Software Foundation License.\n"
    )
    parts = [*bundle.licences(), ("Inter", (FONTS / "OFL.txt").read_text("utf-8")), ("Pyodide", pyodide)]
    return "\n".join(f"== {name}\n\n{text}" for name, text in parts)
