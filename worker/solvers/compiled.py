"""How kernels are compiled and where the machine code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

from worker.model import pair_order

Function = TypeVar("Function", bound=Callable[..., Any])

# Everything in fastmath but the assumption that no value is infinite or NaN, which a line
# search must be able to see.
_FAST_MATH = {"nsz", "arcp", "contract", "afn", "reassoc"}


def _cache_directory() -> str:
    # Numba notices a change to a kernel's own file but not to the kernels that it calls,
    # so each version of the solvers gets a folder of its own.
    paths = [*sorted(Path(__file__).parent.rglob("*.py")), Path(pair_order.__file__)]
    sources = b"".join(path.read_bytes() for path in paths)
    version = hashlib.sha256(sources).hexdigest()[:12]
    return str(platformdirs.user_cache_path("ordimap") / f"kernels-{version}")


os.environ.setdefault("NUMBA_CACHE_DIR", _cache_directory())
numba.core.config.reload_config()


def kernel(function: Function) -> Function:
    """Compile on first use, cache on disk, and run without the GIL."""
    compile_ = numba.njit(nogil=True, cache=True, fastmath=_FAST_MATH, error_model="numpy")
    return cast(Function, compile_(function))


def inlined(function: Function) -> Function:
    """A piece of other kernels, specialised to the constants that each passes to it."""
    compile_ = numba.njit(forceinline=True, fastmath=_FAST_MATH, error_model="numpy")
    return cast(Function, compile_(function))


def borrowing(function: Function) -> Function:
    """`inlined`, for a piece that neither makes nor returns an array, and so need not count
    references to those that it is given. On a short row that counting takes half the time."""
    options: dict[str, Any] = {"forceinline": True, "_nrt": False}
    return cast(Function, numba.njit(fastmath=_FAST_MATH, error_model="numpy", **options)(function))
