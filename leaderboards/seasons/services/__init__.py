"""Changing seasons. Each module has one part of a season's life."""

from leaderboards.seasons.services.rules import create_season

__all__ = ["create_season"]
