"""Compiled modules for a browser to keep, so that Python starts sooner at the next visit.

They cannot come with the site, since the Python that writes it is not the one that runs it.
"""

import io
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path

_NEVER_CHECK_THE_SOURCE = (1).to_bytes(4, "little")


def with_bytecode(archive: str, unpacked_in: str | None = None) -> bytes:
    """An archive of modules, with the compiled form added of each that this Python has imported from it."""
    copy, root = io.BytesIO(Path(archive).read_bytes()), unpacked_in or archive
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(copy, "a") as files:
        for name in files.namelist():
            if name.endswith(".py") and f"{root}/{name}" in imported:
                source = files.read(name)
                code = marshal.dumps(compile(source, f"{root}/{name}", "exec", dont_inherit=True))
                # Inside an archive, Python looks for it beside the source.
                place = cache_from_source(name) if unpacked_in else f"{name}c"
                files.writestr(place, MAGIC_NUMBER + _NEVER_CHECK_THE_SOURCE + source_hash(source) + code)
    return copy.getvalue()
