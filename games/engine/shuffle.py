from hashlib import sha256

from games.engine.cards import PACK, Deck


def deck_of_seed(seed: str) -> Deck:
    """Sort the pack by the SHA-256 of "SEED:CARD", which is a shuffle that anyone can repeat.

    >>> " ".join(map(str, deck_of_seed("example")[:8]))
    'QD QH 4S 7D 3S KS 3D 2C'
    """
    return tuple(sorted(PACK, key=lambda card: _hex_digest(f"{seed}:{card}")))


def seed_of_number(number: int) -> str:
    """Return a numbered deal's seed. It cannot equal a daily seed, which is all hex digits."""
    return f"practice-{number}"


def deck_of_number(number: int) -> Deck:
    """Return the deck of a numbered practice deal."""
    return deck_of_seed(seed_of_number(number))


def commitment_of(seed: str) -> str:
    """Return the digest that is published while a seed is secret, to show that it is fixed."""
    return _hex_digest(seed)


def _hex_digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()
