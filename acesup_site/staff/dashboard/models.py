from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.models import Deal


class DayCount(models.Model):
    """What happened on one of the site's daily deals.

    It is counted from games, and names nobody.
    """

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True)
    players = models.IntegerField(help_text="People who began a first try.")
    finishers = models.IntegerField(help_text="Those who played it to a win or to no moves.")
    games = models.IntegerField(help_text="People's finished first tries and retries.")
    newcomers = models.IntegerField(help_text="People whose first daily deal this was.")
    back_next_day = models.IntegerField(help_text="Newcomers who played the day after.")
    back_next_week = models.IntegerField(help_text="Newcomers who played 7 to 13 days after.")
    answers = models.IntegerField(help_text="Challenges that were answered during the day.")
    recount_at = models.DateTimeField(null=True, help_text="Null asks for a count at once.")
    counted_at = models.DateTimeField(default=timezone.now)

    @property
    def known(self) -> list[str]:
        """The names of those shares whose outcome was known when the day was counted."""
        age = self.counted_at - self.deal.settles_at
        waits = {"finished": 0, "back_next_day": 1, "back_next_week": 13}
        return [name for name, days in waits.items() if age >= timedelta(days=days)]
