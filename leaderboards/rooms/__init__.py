"""Rooms, in which friends play the same fresh deal at the same time."""
