"""A compiled function that is kept on disk, so that only the first run after an install has to wait for it."""

import inspect
import sys
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from types import FunctionType
from typing import Any

import numba
from llvmlite import binding


def edition_of(sources: list[Path]) -> str:
    """It changes with anything that makes compiled code unfit: the source, numba or the processor."""
    processor = (
        numba.config.CPU_NAME or binding.get_host_cpu_name(),
        numba.config.CPU_FEATURES,
        numba.config.ENABLE_AVX,
        numba.core.codegen.get_host_cpu_features(),
    )
    facts = repr((numba.__version__, processor)).encode()
    return f"{zlib.crc32(facts + b''.join(path.read_bytes() for path in sorted(sources))):08x}"


class CachedFunction:
    """`compiled` is numba's form of the function. It is not compiled, or read from the disk, until `load`."""

    def __init__(self, function: Callable[..., Any], options: Mapping[str, object], edition: str) -> None:
        # numba notices only a change to the function's own file, so the edition goes into the name that it files it by.
        renamed = FunctionType(function.__code__, function.__globals__)
        renamed.__qualname__ = self._name = f"{function.__name__}_{edition}"
        self._source = Path(inspect.getfile(function))
        self._uncached = numba.njit(**options)(renamed)
        try:
            self.compiled = numba.njit(cache=True, **options)(renamed)
        except RuntimeError:  # No folder is writable.
            self.compiled = self._uncached

    @property
    def is_loaded(self) -> bool:
        return bool(self.compiled.overloads)

    @property
    def is_on_disk(self) -> bool:
        files = self._files()
        return {path.suffix for path in files} == {".nbi", ".nbc"} and all(map(self._is_sound, files))

    def load(self, argument_types: tuple[Any, ...]) -> None:
        self._discard_damage()
        try:
            self.compiled.compile(argument_types)
        except (OSError, EOFError, UnpicklingError):
            # The disk is full, or another process is changing the cache. Neither may cost more than time.
            if not self.is_loaded:
                self.compiled = self._uncached
                self.compiled.compile(argument_types)
        if self.compiled.stats.cache_misses:
            self._record_checksums()

    def _files(self) -> list[Path]:
        folder = self.compiled.stats.cache_path
        version = f"py{sys.version_info.major}{sys.version_info.minor}"
        return list(Path(folder).glob(f"*.{self._name}-*.{version}*.nb[ic]")) if folder else []

    def _discard_damage(self) -> None:
        """numba runs whatever machine code it finds, so only files that match their checksums are left to it."""
        files = self._files()
        try:
            for path in () if all(map(self._is_sound, files)) else files:
                path.unlink(missing_ok=True)
        except OSError:
            self.compiled = self._uncached

    def _record_checksums(self) -> None:
        with suppress(OSError):
            for path in self._files():
                Path(f"{path}.crc").write_text(self._checksum(path))

    def _is_sound(self, path: Path) -> bool:
        try:
            return Path(f"{path}.crc").read_bytes() == self._checksum(path).encode()
        except OSError:
            return False

    def _checksum(self, path: Path) -> str:
        """numba also refuses its files once the source has a new date, as it has after a reinstall."""
        return f"{zlib.crc32(path.read_bytes()):08x} {self._source.stat().st_mtime}"
