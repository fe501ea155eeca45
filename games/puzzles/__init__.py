"""Puzzles: single rounds in which to find the best play."""
