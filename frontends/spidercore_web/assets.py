"""The files of the page, the same for a server, a static site and a notebook."""

import json
from pathlib import Path

from spidercore_art import icons
from spidercore_art.shapes import FONTS
from spidercore_web.pictures import picture
from spidercore_web.words import words_in_each_language

HERE = Path(__file__).parent
_STYLES = "frame.css", "cards.css", "dialog.css"
_OF_THE_PAGE = "main.js", "service-worker.js"


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def element_files() -> dict[str, bytes]:
    """The modules of `<spider-table>`, but for those that run Python in the page."""
    files = files_in(HERE / "page")
    styles = b"\n".join(files[name] for name in _STYLES).decode()
    words = json.dumps(words_in_each_language())
    bundled = (
        files["bundled.js"]
        .decode()
        .replace('"__STYLES__"', json.dumps(styles))
        .replace('"__WORDS__"', json.dumps(words))
    )
    modules = {
        name: content for name, content in files.items() if name.endswith(".js") and name not in _OF_THE_PAGE
    }
    return modules | {"bundled.js": bundled.encode()}


def page_files(source: str) -> dict[str, bytes]:
    """Each file of our own page, by its address relative to it. `main.js` says what the `source` of its table can be."""
    files = {name: content for name, content in files_in(HERE / "page").items() if name not in _STYLES}
    files["index.html"] = files["index.html"].replace(b'content="server"', f'content="{source}"'.encode())
    fonts = {path.name: path.read_bytes() for path in sorted(FONTS.glob("*.otf"))}
    files["spider-table.d.ts"] = (HERE / "spider-table.d.ts").read_bytes()
    return files | element_files() | fonts | {"icon.svg": picture(icons.program_icon(), 100, 100).encode()}
