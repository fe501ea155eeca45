"""The site, with the baseline view added."""

from acesup_site.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.load.urls"
