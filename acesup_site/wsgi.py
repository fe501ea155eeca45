"""For a WSGI server of your own. `serve` uses `asgi`."""

from collections.abc import Iterable
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from acesup_site.web.context import within_site

_django = get_wsgi_application()


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    environ["PATH_INFO"] = within_site(environ.get("PATH_INFO", ""))
    # Django reads a chunked body, which has no length, as empty.
    has_body = environ["REQUEST_METHOD"] in ("POST", "PUT", "PATCH")
    if has_body and not environ.get("CONTENT_LENGTH") and environ.get("wsgi.input_terminated"):
        # One byte past the limit is enough for the request to be refused.
        body = environ["wsgi.input"].read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        environ.update({"wsgi.input": BytesIO(body), "CONTENT_LENGTH": str(len(body))})
    return _django(environ, start_response)
