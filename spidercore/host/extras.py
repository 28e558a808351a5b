"""Commands to tell a person, which work as printed: they name the Python that is now running."""

import re
import sys
from importlib.util import find_spec


def how_to_install(extra: str, distribution: str = "spidercore") -> str:
    """A command that adds what an extra needs to the Python now running, from any folder."""
    import platform
    from importlib import metadata

    try:
        listed = [line.partition(";") for line in metadata.requires(distribution) or ()]
    except metadata.PackageNotFoundError:
        listed = []
    # A requirement applies if every value in its marker is true here: the extra, and perhaps a system and a processor.
    here = {extra, sys.platform, platform.machine()}
    values = [(name.strip(), set(re.findall(r"['\"]([^'\"]*)['\"]", marker))) for name, _, marker in listed]
    needed = [name for name, each in values if extra in each and each <= here] or [f"{distribution}[{extra}]"]
    return install_command(" ".join(f'"{name}"' for name in needed))


def install_command(arguments: str) -> str:
    if find_spec("pip"):
        return python_command(f"-m pip install {arguments}")
    return f"uv pip install --python {_python()} {arguments}"  # uv makes its environments without pip.


def python_command(arguments: str) -> str:
    """PowerShell runs a quoted path only after an ampersand."""
    return f"& {_python()} {arguments}" if _python().startswith('"') else f"{_python()} {arguments}"


def _python() -> str:
    import shlex

    if sys.platform == "win32":
        return f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return shlex.quote(sys.executable)
