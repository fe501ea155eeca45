"""How kernels are compiled, and the processor instructions that Python has no name for."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Records = NDArray[np.void]
Function = TypeVar("Function", bound=Callable[..., Any])

_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_VERSION = sha256(_SOURCES).hexdigest()[:8]
# Kernels allocate nothing, so they can skip the atomic reference count on every array passed.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def record_of(*fields: str) -> np.dtype[np.void]:
    """Return an array item type with these integer fields, which kernels read as attributes."""
    return np.dtype([(field, np.int64) for field in fields], align=True)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    # Numba notices changes only to the function's own file. Its cache is filed by this name, so
    # a digest of all the kernels' sources in the name makes a change to any of them count.
    function.__qualname__ += f"_{_VERSION}"
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    # Numba raises this if it has no folder to write to. Each process then compiles for itself.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Function, compiled)


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(**options)(function))


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _bits: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _instruction(lambda builder, bits, _: builder.ctpop(bits))
leading_zeros = _instruction(lambda builder, bits, flag: builder.ctlz(bits, flag))
trailing_zeros = _instruction(lambda builder, bits, flag: builder.cttz(bits, flag))
