"""Compiles the kernels that a site needs into Numba's cache: python -m games.solver._compile

This runs as a process of its own, because one that compiles keeps 30 MB more than one that only
loads the cache.
"""

from games.engine import STANDARD, Position, deck_of_number
from games.solver.best import solve
from games.solver.blind import autoplay
from games.solver.deals import pick_fresh_deal
from games.solver.skill import measure_skill

if __name__ == "__main__":
    opening = Position.opening(deck := deck_of_number(1), STANDARD)
    # Reading the choices runs a kernel that nothing else here does.
    len(measure_skill(deck, autoplay(opening), STANDARD, "", samples=1).choices)
    solve(opening, nodes=100)
    pick_fresh_deal("", STANDARD)
