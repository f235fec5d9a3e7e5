"""From the bits of a word to bytes in an array, by vector instructions that Numba wouldn't find for itself."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import intrinsic

_BYTE = ir.IntType(8)
_LOW_HALVES = ir.IntType(64)(0x0F0F0F0F0F0F0F0F)
_IN_TURN = ir.VectorType(ir.IntType(32), 16)([byte + half for byte in range(8) for half in (0, 8)])


def _storing(widen: Callable[[Any, Any], Any]) -> Callable[[object, int, int], None]:
    def store(_typing: Any, array: Any, offset: Any, word: Any) -> Any:
        def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
            data, vector = context.make_array(array)(context, builder, arguments[0]).data, widen(builder, arguments[2])
            address = builder.gep(builder.bitcast(data, _BYTE.as_pointer()), [arguments[1]])
            builder.store(vector, builder.bitcast(address, vector.type.as_pointer()), align=1)

        return types.void(array, types.int64, types.int64), emit

    return cast(Callable[[object, int, int], None], intrinsic(store))


def _bits(builder: Any, word: Any) -> Any:
    bits = builder.bitcast(builder.trunc(word, ir.IntType(32)), ir.VectorType(ir.IntType(1), 32))
    return builder.zext(bits, ir.VectorType(_BYTE, 32))


def _nibbles(builder: Any, word: Any) -> Any:
    halves = (builder.and_(half, _LOW_HALVES) for half in (word, builder.lshr(word, word.type(4))))
    return builder.shuffle_vector(*(builder.bitcast(half, ir.VectorType(_BYTE, 8)) for half in halves), _IN_TURN)


spread_bits = _storing(_bits)
"""`spread_bits(array, offset, word)` writes 32 bytes, so many bytes in: one for each of the word's low bits."""

spread_nibbles = _storing(_nibbles)
"""`spread_nibbles(array, offset, word)` writes 16 bytes, so many bytes in: one for each four bits of the word."""
