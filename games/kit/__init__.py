"""The bot kit. A bot is a function from a `Table` to a `Move`: see docs/bots.md.

>>> def bot(table: Table) -> Move:
...     return table.legal_moves()[0]

The names below and `games.kit.gym` are the kit's whole interface. It needs no site or database.
"""

from games.engine import DEAL, Card, Move, Rules
from games.kit._players import blind, careless, sensible
from games.kit._table import Bot, Table

__all__ = ["DEAL", "Bot", "Card", "Move", "Rules", "Table", "blind", "careless", "sensible"]
