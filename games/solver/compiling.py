"""How the search is compiled: by Numba, on first use, and cached on disk."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
_VERSION = hashlib.sha256(b"".join(map(Path.read_bytes, _SOURCES))).hexdigest()[:12]

# Kernels allocate nothing, so they can do without Numba's reference counting (`_nrt`).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL while it runs."""
    # Numba's cache notices a change to the kernel's own file only, not to the helpers compiled
    # into it. It files code under the function's name, so the name carries the package's digest.
    function.__qualname__ += f"_{_VERSION}"
    try:
        return cast(Function, numba.njit(nogil=True, cache=True, **_OPTIONS)(function))
    except RuntimeError:  # No folder is writable: each process compiles for itself.
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def interpreted(compiled: Function) -> Function:
    """The kernel as plain Python: hundreds of times slower, but there without compiling."""
    return cast(Function, getattr(compiled, "py_func", compiled))


def inlined(function: Function) -> Function:
    """Compile a helper into the kernels that use it. Called from Python, it is plain Python."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function
