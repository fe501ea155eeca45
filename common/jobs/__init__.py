"""Background work: periodic Celery tasks, and jobs that claim, process and retry rows."""
