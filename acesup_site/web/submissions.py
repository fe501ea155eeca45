"""A form that is sent twice acts once, and both requests get the first one's answer.

Each rendering of a page masks its CSRF token anew, so a POST with the same fields is a repeat.
The browser drops the first answer, which may hold a new session or token: hence the encryption,
under a key that comes from the request and is not stored.
"""

import json
import time
from base64 import urlsafe_b64encode
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone
from django.utils.crypto import salted_hmac

from acesup_site.web import errors
from acesup_site.web.middleware import View
from acesup_site.web.models import Submission

_REMEMBERED = timedelta(minutes=1)
_SECONDS_TO_WAIT, _SECONDS_BETWEEN_LOOKS = 10, 0.05

Answer = dict[str, Any]


def submit_once(get_response: View) -> View:
    """Must stand outside the middleware that checks and sets cookies."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not _is_from_a_page(request):
            return get_response(request)
        key, cipher = _key_and_cipher(request)
        stored, has_waited = Submission.objects.filter(key=key), False
        deadline = time.monotonic() + _SECONDS_TO_WAIT
        while time.monotonic() < deadline:
            submission, is_first = Submission.objects.get_or_create(key=key)
            if is_first:
                response = get_response(request)
                if isinstance(response, HttpResponse) and response.status_code < 400:
                    packed = json.dumps(_pack(request, response)).encode()
                    stored.update(answer=cipher.encrypt(packed).decode())
                else:
                    stored.delete()
                return response
            if submission.sent_at > timezone.now() - _REMEMBERED:
                if not submission.answer:
                    has_waited = True
                    time.sleep(_SECONDS_BETWEEN_LOOKS)
                    continue
                answer = json.loads(cipher.decrypt(submission.answer))
                if _browser(request.COOKIES) not in answer["browsers"]:
                    return get_response(request)
                # A form that is accepted redirects. One that was refused may be tried again.
                if has_waited or "Location" in answer["headers"]:
                    return _unpack(answer)
            stored.filter(sent_at=submission.sent_at).delete()
        return errors.still_working(request)

    return middleware


def lapsed_submissions() -> QuerySet[Submission]:
    return Submission.objects.filter(sent_at__lte=timezone.now() - _REMEMBERED)


def _is_from_a_page(request: HttpRequest) -> bool:
    """A program may send the bare cookie as its token, which tells no two requests apart."""
    return (
        request.method == "POST"
        and not errors.is_api(request)
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        and len(request.POST.get("csrfmiddlewaretoken", "")) == CSRF_TOKEN_LENGTH
    )


def _key_and_cipher(request: HttpRequest) -> tuple[str, Fernet]:
    # Not the raw body: a multipart one has a new boundary each time.
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.read()))
            upload.seek(0)
    form = request.get_full_path(), request.headers.get("Origin"), [*request.POST.lists()], files
    digest = salted_hmac("submission", ascii(form), algorithm="sha512").digest()
    return digest[:32].hex(), Fernet(urlsafe_b64encode(digest[32:]))


def _browser(cookies: dict[str, str]) -> list[str]:
    names = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
    return [cookies.get(name, "") for name in names]


def _pack(request: HttpRequest, response: HttpResponse) -> Answer:
    given = {name: cookie.value for name, cookie in response.cookies.items()}
    return {
        # The answer is for the browser that asked, with its cookies from before or after.
        "browsers": [_browser(request.COOKIES), _browser(request.COOKIES | given)],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        "content": response.content.decode("latin-1"),
    }


def _unpack(answer: Answer) -> HttpResponse:
    content = answer["content"].encode("latin-1")
    response = HttpResponse(content, status=answer["status"], headers=answer["headers"])
    for cookie in answer["cookies"]:
        response.cookies.load(cookie)
    return response
