"""What to tell someone who lacks an extra."""

import re
import sys
from importlib.util import find_spec


def how_to_install(extra: str, distribution: str = "spidercore") -> str:
    """A command that adds what an extra needs to the Python now running, from any folder."""
    import platform
    import shlex
    from importlib import metadata

    try:
        listed = [line.partition(";") for line in metadata.requires(distribution) or ()]
    except metadata.PackageNotFoundError:
        listed = []
    # A requirement applies if every value in its marker is true here: the extra, and perhaps a system and a processor.
    here = {extra, sys.platform, platform.machine()}
    values = [(name.strip(), set(re.findall(r"['\"]([^'\"]*)['\"]", marker))) for name, _, marker in listed]
    needed = [name for name, each in values if extra in each and each <= here] or [f"{distribution}[{extra}]"]
    names = " ".join(f'"{name}"' for name in needed)
    python = shlex.quote(sys.executable)
    if sys.platform == "win32":
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    if not find_spec("pip"):  # uv makes its environments without one.
        return f"uv pip install --python {python} {names}"
    # PowerShell runs a quoted path only after an ampersand.
    program = f"& {python}" if python.startswith('"') else python
    return f"{program} -m pip install {names}"
