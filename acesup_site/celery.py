"""The Celery app, configured from the Django settings."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "acesup_site.settings")

app = Celery("acesup")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
