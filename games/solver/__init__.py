"""Best scores, the blind player, the choice of a daily deal and the review of a game.

Importing any module of this package loads Numba, so this file imports nothing.
"""
