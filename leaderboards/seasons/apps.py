from django.apps import AppConfig


class SeasonsConfig(AppConfig):
    name = "leaderboards.seasons"
