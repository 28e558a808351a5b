"""The entry in the desktop's menu."""

import configparser
import plistlib
import shlex
import sys
from pathlib import Path

import pygame
import pytest

from helpers import spider_apart
from spidercore_desktop import shortcut


@pytest.mark.skipif(sys.platform != "linux", reason="writes a Linux menu entry")
def test_the_entry_runs_this_python_and_can_be_removed(tmp_path):
    place = {"XDG_DATA_HOME": str(tmp_path)}
    assert spider_apart("shortcut", env=place).returncode == 0
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(tmp_path / "applications" / "spidercore.desktop", "utf-8")
    entry = parser["Desktop Entry"]
    assert shlex.split(entry["Exec"]) == [sys.executable, "-m", "spidercore_cli", "--frontend", "desktop"]
    assert pygame.image.load(entry["Icon"]).size == (256, 256)
    assert spider_apart("shortcut", "--remove", env=place).returncode == 0
    assert list(tmp_path.rglob("spidercore.*")) == []
    assert "no shortcut" in spider_apart("shortcut", "--remove", env=place).stderr


def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "file"))
    with pytest.raises(shortcut.SpiderError, match=r"Cannot write .*spidercore\.desktop"):
        shortcut.add("linux")


def test_the_macos_bundle_names_its_script_and_icon(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    contents = shortcut.add("darwin") / "Contents"
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    assert "spidercore_cli" in (contents / "MacOS" / facts["CFBundleExecutable"]).read_text()
    assert (contents / "Resources" / facts["CFBundleIconFile"]).read_bytes()[16:20] == b"\x89PNG"
    assert not shortcut.remove("darwin").exists()
