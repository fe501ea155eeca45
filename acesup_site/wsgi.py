"""The application for a WSGI server of your own. `serve` uses `asgi` instead."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.http import parse_header_parameters

_django = get_wsgi_application()

from acesup_site.web.context import within_site  # noqa: E402
from acesup_site.web.middleware import IS_MALFORMED  # noqa: E402


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    environ["PATH_INFO"] = within_site(environ.get("PATH_INFO", ""))
    try:
        parse_header_parameters(environ.get("CONTENT_TYPE", ""))
    except ValueError:
        # Django would raise this before any middleware could answer it.
        environ.update({"CONTENT_TYPE": "", IS_MALFORMED: True})
    # Django reads a chunked body, which has no length, as empty.
    has_body = environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH")
    if has_body and not environ.get("CONTENT_LENGTH") and environ.get("wsgi.input_terminated"):
        # One byte past the limit is enough for the request to be refused.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    return _django(environ, start_response)
