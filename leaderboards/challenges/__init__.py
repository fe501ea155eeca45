"""Challenges: a link to a finished game's deal, its answers, and friends' running scores."""
