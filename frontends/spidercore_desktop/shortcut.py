"""Putting the game, with its icon, in the desktop's menu."""

import os
import plistlib
import shlex
import shutil
import struct
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from spidercore import SpiderError
from spidercore_art.icons import program_icon
from spidercore_art.shapes import document

_ARGUMENTS = ("-m", "spidercore_cli", "--frontend", "desktop")
_ICON_SIZE = 256


def paths(platform: str = sys.platform) -> tuple[Path, Path]:
    """Where the menu's entry goes, and its icon."""
    if platform == "win32":
        data = Path(os.environ.get("APPDATA") or Path.home() / "AppData" / "Roaming")
        return data / "Microsoft/Windows/Start Menu/Programs/Spider.lnk", data / "spidercore" / "spider.ico"
    if platform == "darwin":
        bundle = Path.home() / "Applications" / "Spider.app"
        return bundle, bundle / "Contents" / "Resources" / "spider.icns"
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    return data / "applications" / "spidercore.desktop", data / "icons/hicolor/scalable/apps/spidercore.svg"


def add(platform: str = sys.platform) -> Path:
    """The entry runs this very Python, so it works whether or not `spider` is on the path."""
    entry, icon = paths(platform)
    try:
        for path in (entry, icon):
            path.parent.mkdir(parents=True, exist_ok=True)
        {"win32": _for_windows, "darwin": _for_macos}.get(platform, _for_linux)(entry, icon)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SpiderError(f"Cannot write {entry}: {getattr(error, 'strerror', None) or error}.") from error
    return entry


def remove(platform: str = sys.platform) -> Path:
    entry, icon = paths(platform)
    if not entry.exists():
        raise SpiderError(f"There is no shortcut at {entry}.")
    try:
        icon.unlink(missing_ok=True)
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    except OSError as error:
        raise SpiderError(f"Cannot remove {entry}: {error.strerror}.") from error
    return entry


def _for_linux(entry: Path, icon: Path) -> None:
    icon.write_text(document(program_icon(), (_ICON_SIZE, _ICON_SIZE), (100, 100)), "utf-8")
    # An entry quotes an argument as a shell does, and then doubles each backslash and percent sign.
    quoted = "".join("\\" + sign if sign in '"`$\\' else sign for sign in sys.executable)
    program = quoted.replace("\\", "\\\\").replace("%", "%%")
    lines = [
        "[Desktop Entry]",
        "Type=Application",
        "Name=Spider",
        "Comment=Spider solitaire",
        "Comment[fr]=La réussite Spider",
        f'Exec="{program}" {" ".join(_ARGUMENTS)}',
        f"Icon={icon}",
        "Categories=Game;CardGame;",
        "Terminal=false",
    ]
    entry.write_text("\n".join([*lines, ""]), "utf-8")


def _for_macos(bundle: Path, icon: Path) -> None:
    image, script = _png(), bundle / "Contents" / "MacOS" / "spider"
    icon.write_bytes(struct.pack(">4sI4sI", b"icns", len(image) + 16, b"ic08", len(image) + 8) + image)
    script.parent.mkdir(exist_ok=True)
    script.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, *_ARGUMENTS])}\n", "utf-8")
    script.chmod(0o755)
    facts = {"CFBundleName": "Spider", "CFBundleExecutable": script.name, "CFBundleIconFile": icon.name}
    (bundle / "Contents" / "Info.plist").write_bytes(plistlib.dumps(facts | {"CFBundlePackageType": "APPL"}))


def _for_windows(entry: Path, icon: Path) -> None:
    image, windowless = _png(), Path(sys.executable).with_name("pythonw.exe")
    icon.write_bytes(struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, len(image), 22) + image)
    # The paths go by the environment, where they need no quoting.
    values = {
        "SPIDER_LINK": entry,
        "SPIDER_PYTHON": windowless if windowless.exists() else sys.executable,
        "SPIDER_ICON": icon,
    }
    script = (
        "$link = (New-Object -ComObject WScript.Shell).CreateShortcut($env:SPIDER_LINK); "
        f"$link.TargetPath = $env:SPIDER_PYTHON; $link.Arguments = '{' '.join(_ARGUMENTS)}'; "
        "$link.IconLocation = $env:SPIDER_ICON; $link.Save()"
    )
    environment = os.environ | {name: str(value) for name, value in values.items()}
    subprocess.run(["powershell", "-NoProfile", "-Command", script], env=environment, check=True)


def _png() -> bytes:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    from spidercore_desktop.images import render

    file = BytesIO()
    pygame.image.save(render(program_icon(), (_ICON_SIZE, _ICON_SIZE), (100, 100)), file, "icon.png")
    return file.getvalue()
