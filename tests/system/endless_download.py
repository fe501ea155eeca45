"""Settings and URLs of a site whose export never ends, and leaves a file when it is stopped."""

import os
import tempfile

from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from acesup_site.settings import *  # noqa: F403
from acesup_site.settings import ACESUP_DATA_DIR

ROOT_URLCONF = __name__


def parts():
    try:
        while True:
            yield os.urandom(100_000)
    finally:
        tempfile.mkdtemp(prefix="stopped", dir=ACESUP_DATA_DIR)


urlpatterns = [
    path("", lambda request: HttpResponse(), name="today"),
    path("export/", lambda request: StreamingHttpResponse(parts()), name="export"),
    path("healthz", lambda request: HttpResponse()),
]
