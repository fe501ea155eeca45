"""Doing a worker's work in the test's own process."""

from django.utils.module_loading import autodiscover_modules

from common.jobs.jobs import run_by_priority


def analyse():
    """Run the analysis worker's prioritised jobs once, and return whether one has rows left."""
    autodiscover_modules("tasks")
    return run_by_priority("analysis")
