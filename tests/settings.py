"""The real settings, in a scratch data folder and with quicker hashing and static files."""

import atexit
import os
import shutil
import tempfile

os.environ["ACESUP_DATA_DIR"] = tempfile.mkdtemp(prefix="acesup-tests-")
os.environ["ACESUP_DEAL_SECRET"] = "a deal secret that only the tests ever use"
atexit.register(shutil.rmtree, os.environ["ACESUP_DATA_DIR"], ignore_errors=True)

from acesup_site.settings import *  # noqa: F403
from acesup_site.settings import ACESUP_DATA_DIR, DATABASES, MIDDLEWARE

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads lock it as processes would.
    DATABASES["default"]["TEST"] = {"NAME": str(ACESUP_DATA_DIR / "test.sqlite3")}
DATABASES["default"]["CONN_MAX_AGE"] = 0

# This reads the database every few seconds, which would make a count of queries vary.
MIDDLEWARE = [name for name in MIDDLEWARE if not name.endswith("refuse_on_disagreement")]
ACESUP_RATE_LIMITS = False
ACESUP_SECONDS_TO_WAIT = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
# What one batch of a job gets done must not depend on the speed of the machine.
ACESUP_BATCH_SECONDS = 60
