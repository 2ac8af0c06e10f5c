"""How the kernel is compiled, and where that is cached."""

import os
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic
from numba.misc.appdirs import AppDirs
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Function = TypeVar("Function", bound=Callable[..., object])

# numba would only notice a change to a function's own file, and not to those that it calls.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CACHE = Path(
    os.environ.get("NUMBA_CACHE_DIR") or AppDirs("generate", appauthor=False).user_cache_dir,
    f"kernel-{blake2b(_SOURCES, digest_size=6).hexdigest()}",
)


@intrinsic  # type: ignore[untyped-decorator]
def bit_count(_context: Any, number: Any) -> Any:
    """The processor's own instruction, which numba does not offer."""

    def write(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return number(number), write


def compiled(function: Function) -> Function:
    """Without ``_nrt``, passing an array costs no count of references, which doubles the speed."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE)
    try:
        options = {"nogil": True, "error_model": "numpy", "_nrt": False, "forceinline": True}
        return cast(Function, numba.njit(cache=True, **options)(function))
    finally:
        numba.config.CACHE_DIR = usual
