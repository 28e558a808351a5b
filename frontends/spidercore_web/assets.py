"""The files of the page, the same for the server and for a static site."""

from pathlib import Path

from spidercore_art import icons
from spidercore_art.shapes import FONTS
from spidercore_web.look import picture

HERE = Path(__file__).parent


def files_in(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file()}


def page_files() -> dict[str, bytes]:
    """Each file, by its address relative to the page."""
    fonts = {path.name: path.read_bytes() for path in sorted(FONTS.glob("*.otf"))}
    return files_in(HERE / "page") | fonts | {"icon.svg": picture(icons.program_icon(), 100, 100).encode()}
