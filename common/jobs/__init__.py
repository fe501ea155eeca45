"""Owed work: the one way in which workers claim, retry and give up on what is left to do."""
