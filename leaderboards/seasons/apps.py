from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save


class SeasonsConfig(AppConfig):
    name = "leaderboards.seasons"

    def ready(self) -> None:
        from leaderboards.models import Membership
        from leaderboards.seasons import entrants, services
        from leaderboards.seasons.models import Season
        from leaderboards.services.leagues import member_leaving

        # Signals, so that no way of joining or leaving a league can pass its season by.
        post_save.connect(entrants.member_joined, sender=Membership)
        member_leaving.connect(services.finish_before_leaving)
        post_delete.connect(entrants.member_left, sender=Membership)
        post_delete.connect(entrants.season_deleted, sender=Season)
