from django.apps import AppConfig


class JobsConfig(AppConfig):
    name = "common.jobs"
    # Stored tables and migrations are filed under this label.
    label = "work"
