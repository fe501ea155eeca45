from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings


def with_measured_bodies(application: WSGIApplication) -> WSGIApplication:
    """Give a chunked body its length. Django reads a body without one as empty."""

    def measured(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        has_body = environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH")
        if has_body and not environ.get("CONTENT_LENGTH") and environ.get("wsgi.input_terminated"):
            # One byte past the limit is enough for the request to be refused.
            body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
            environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
        return application(environ, start_response)

    return measured
