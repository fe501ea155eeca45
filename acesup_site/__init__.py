# Imported here so that every process sends its tasks through this app.
from acesup_site.celery import app as celery_app

__all__ = ["celery_app"]
