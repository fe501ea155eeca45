"""Moderation: which names are refused, players' reports, and what an operator does about them."""
