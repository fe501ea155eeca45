from hashlib import sha256

from games.engine.cards import PACK, Deck


def deck_of_seed(seed: str) -> Deck:
    """A shuffle that any language can repeat.

    >>> " ".join(map(str, deck_of_seed("example")[:8]))
    'QD QH 4S 7D 3S KS 3D 2C'
    """
    return tuple(sorted(PACK, key=lambda card: _hex_digest(f"{seed}:{card}")))


def seed_of_number(number: int) -> str:
    """A daily seed is all hex digits, so it never has this prefix."""
    return f"practice-{number}"


def deck_of_number(number: int) -> Deck:
    """A numbered practice deal."""
    return deck_of_seed(seed_of_number(number))


def commitment_of(seed: str) -> str:
    return _hex_digest(seed)


def _hex_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
