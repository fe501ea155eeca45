"""Template tags for the pages of rooms."""

from uuid import uuid4

from django import template

register = template.Library()
register.simple_tag(lambda: uuid4(), name="new_id")


@register.filter
def minutes_and_seconds(seconds: float) -> str:
    """Write a length of time as a clock shows it.

    >>> minutes_and_seconds(65.9)
    '1:05'
    """
    return "{}:{:02}".format(*divmod(int(seconds), 60))
