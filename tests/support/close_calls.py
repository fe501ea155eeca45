"""Games on deals that release 1.2 picked, which have no mistake and lose."""

from games.engine import read_deck, read_log

_GAMES = [
    (
        "TC 4S 8D QH 7D KD 2H 9H 4H 3D 8S 3C 5C 6H QS 3S 2C 6C 7S KC 6D 5H 6S 3H AS 4C QD 5D 2D "
        "7H 9S 8H JS 8C KS 9C TS JC QC 5S 4D JD KH 9D AC AD AH 7C TD TH JH 2S ",
        "d x1 x3 x3 m43 x3 m23 d d x4 x4 x2 d x1 x1 x2 d x4 d x4 x2 d x2 x2 x1 x3 x2 x2 m32 x3 "
        "x3 x3 x3 x2 m12 x1 x1 d x1 x2 x3 x4 d x2 x1 x1 x4 m41 x3 d x1 x1 x4 m41 x4 m34 x2 d x4 "
        "x4 m14 x1 m31 x3 m23 d x2 x4 ",
    ),
    (
        "TS 5H QD 6C JC KS 4D 4C 2H 2S JH 7D 4H QC QS JS TC 9D 3S 8S KC 5C 3D 9H 4S 6H AH 2C 6D "
        "8H 7C KH 8C QH KD 5D AD 8D JD 9S 6S 9C AC AS 3H TH 7H 3C TD 2D 5S 7S ",
        "d x4 x4 m34 x4 m14 x1 m21 d x1 x2 x2 m32 x4 d x4 x4 m24 x1 x3 d x3 x2 d x2 x4 d x2 x2 "
        "m42 x1 x2 m42 x4 m14 x1 x2 m32 d x2 x4 x3 x3 x1 d x4 x1 d x2 x3 x3 x3 m23 x3 m13 x4 d "
        "x1 x1 x2 m41 x4 m34 d x1 x3 d x2 x3 x1 x4 ",
    ),
    (
        "2D 5S 9H 3C AS 7C JH 8D KS 4C 7H 3S 2S 8H JS JC 8S TS KD 4D QS 8C 4H TD QH 9D QC 3D KH "
        "6D AC AD TH JD 6C 5D 7D 5C QD 9C 7S 2H TC 5H 6H 4S 6S 3H 2C AH KC 9S ",
        "d d x4 d x1 x3 x3 x2 x2 x2 x2 m32 x3 m13 x3 m43 d x1 x2 x4 x4 d d x4 x2 x2 x2 m42 x4 "
        "m34 x3 x2 m32 x3 m13 d x2 x2 m32 x3 m43 x4 m14 d x4 x1 d x1 x2 x2 x4 d x2 x3 d x2 x4 x4 "
        "x1 x3 d x1 x1 x4 x4 m14 x4 m24 x3 ",
    ),
]
# Each is a deck and a log, under the standard rules.
LOST_WITHOUT_A_MISTAKE = [(read_deck(deck), read_log(moves)) for deck, moves in _GAMES]
