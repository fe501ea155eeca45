"""A seeded random stream whose whole state is the first item of an array.

It is SplitMix64 in signed integers. NumPy's generators may change between releases, and a day's
deal must not.
"""

from games.solver._kernels.compiling import Ints, helper, kernel


@helper
def _next_32_bits(stream: Ints) -> int:
    stream[0] += -0x61C8864680B583EB
    bits: int = stream[0]
    bits = (bits ^ ((bits >> 30) & 0x3FFFFFFFF)) * -0x40A7B892E31B1A47
    bits = (bits ^ ((bits >> 27) & 0x1FFFFFFFFF)) * -0x6B2FB644ECCEEE15
    return (bits >> 32) & 0xFFFFFFFF


@helper
def below(stream: Ints, limit: int) -> int:
    return (_next_32_bits(stream) * limit) >> 32


@helper
def fraction(stream: Ints) -> float:
    return _next_32_bits(stream) / 2**32


@kernel
def shuffle_rows(rows: Ints, stream: Ints) -> None:
    for row in range(len(rows)):
        for place in range(rows.shape[1] - 1, 0, -1):
            other = below(stream, place + 1)
            rows[row, place], rows[row, other] = rows[row, other], rows[row, place]
