"""The processor's prefetch instruction, for which Numba has no name."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

from omba.engine.kernels.compiling import Ints

_WORD = ir.IntType(32)
_FOR_READING, _INTO_EVERY_CACHE, _AS_DATA = _WORD(0), _WORD(3), _WORD(1)


def _prefetch(_typing: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        address = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        shape = ir.FunctionType(ir.VoidType(), [address.type, _WORD, _WORD, _WORD])
        instruction = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=shape)
        builder.call(instruction, [address, _FOR_READING, _INTO_EVERY_CACHE, _AS_DATA])

    return types.void(array, index), generate


prefetch = cast(Callable[[Ints, int], None], intrinsic(_prefetch))
"""In a kernel, start bringing an element of an array into the cache, without waiting for it."""
