"""Lets the pages of `games`, which cannot import this app, ask whether a game can be reported."""

from django import template

from acesup_site.staff.moderation.selectors import may_report_game

register = template.Library()
register.filter("reportable_by", may_report_game)
