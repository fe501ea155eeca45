"""A seeded random stream whose whole state is the first item of an array (SplitMix64)."""

from games.solver._kernels.compiling import Ints, helper


@helper
def _next_32_bits(stream: Ints) -> int:
    stream[0] += -0x61C8864680B583EB
    bits: int = stream[0]
    bits = (bits ^ (bits >> 30 & 0x3FFFFFFFF)) * -0x40A7B892E31B1A47
    bits = (bits ^ (bits >> 27 & 0x1FFFFFFFFF)) * -0x6B2FB644ECCEEE15
    return bits >> 32 & 0xFFFFFFFF


@helper
def below(stream: Ints, limit: int) -> int:
    return _next_32_bits(stream) * limit >> 32


@helper
def fraction(stream: Ints) -> float:
    return _next_32_bits(stream) / 2**32


@helper
def shuffle_stock(layout: Ints, row: int, stream: Ints) -> None:
    """Shuffle the cards in the rows after `row`."""
    first = 4 * (row + 1)
    for place in range(55, first, -1):
        other = first + below(stream, place - first + 1)
        a, b = 16 * (place & 3) + (place >> 2), 16 * (other & 3) + (other >> 2)
        layout[a], layout[b] = layout[b], layout[a]
