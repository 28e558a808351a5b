"""Pyodide, which is Python for browsers: where a static site gets it from."""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from spidercore import SpiderError

VERSION = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_FILES = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"
_CURE = (
    f"Install Node.js, which brings npm; or unpack version {VERSION} of the npm package pyodide, "
    "and give its folder with --pyodide."
)


def runtime_files(folder: Path | None, progress: Callable[[str], None]) -> dict[str, bytes]:
    """Pyodide's files, by their addresses in the site. Not every host knows `.mjs` as JavaScript, so none keeps it."""
    files = _from_folder(folder) if folder else _from_npm(progress)
    return {f"pyodide/{name.replace('.mjs', '.js')}": content for name, content in files.items()}


def _from_folder(folder: Path) -> dict[str, bytes]:
    """An npm archive unpacks into a folder called `package`."""
    folder = folder / "package" if (folder / "package").is_dir() else folder
    try:
        files = {name: (folder / name).read_bytes() for name in _FILES}
        version = json.loads((folder / "package.json").read_bytes())["version"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        lacking = Path(getattr(error, "filename", None) or "package.json").name
        raise SpiderError(
            f"{folder} is not the npm package pyodide: its {lacking} cannot be read."
        ) from error
    if version != VERSION:
        raise SpiderError(f"{folder} holds pyodide {version}, and the site needs {VERSION}.")
    return files


def _from_npm(progress: Callable[[str], None]) -> dict[str, bytes]:
    if not (npm := shutil.which("npm")):
        raise SpiderError(f"The site needs Pyodide, and there is no npm to fetch it with. {_CURE}")
    progress(f"Fetching pyodide {VERSION} with npm.")
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--loglevel=error"]
        ran = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
        if not (archive := next(Path(scratch).glob("*.tgz"), None)):
            why = "; ".join(ran.stderr.strip().splitlines()[:2])
            raise SpiderError(f"npm could not fetch Pyodide ({why}). Try again when you are online. {_CURE}")
        if base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode() != _SHA512:
            raise SpiderError(f"What npm fetched is not pyodide {VERSION}: its checksum differs. {_CURE}")
        with tarfile.open(archive) as package:
            members = {name: package.extractfile(f"package/{name}") for name in _FILES}
            return {name: member.read() for name, member in members.items() if member}
