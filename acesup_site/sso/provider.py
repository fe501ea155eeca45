"""The OpenID Connect provider, through Authlib: code flow with state, nonce and PKCE.

Authlib is imported on first use, so that a site without single sign-on never holds it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

logger = logging.getLogger(__name__)

_SECONDS_TO_ANSWER = 5


class SignOnError(Exception):
    """In words for the person who is signing in."""


class Claims(NamedTuple):
    issuer: str
    subject: str
    # Only ever a suggestion.
    name: str


def send_to_provider(request: HttpRequest) -> HttpResponse:
    callback = request.build_absolute_uri(reverse("sso-callback"))
    with _talking() as client:
        response: HttpResponse = client.authorize_redirect(request, callback)
    return response


def read_answer(request: HttpRequest) -> Claims:
    with _talking() as client:
        token = client.authorize_access_token(request)
        # With an ID token, Authlib puts its verified claims here.
        claims = token["userinfo"] if token["id_token"] else {}
        name = claims.get("preferred_username") or claims.get("given_name") or claims.get("name")
        return Claims(claims["iss"], claims["sub"], str(name or "").partition("@")[0])


@cache
def _client(issuer: str, client_id: str, secret: str) -> Any:
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=secret,
        server_metadata_url=f"{issuer}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "default_timeout": _SECONDS_TO_ANSWER,
        },
    )


@contextmanager
def _talking() -> Iterator[Any]:
    from authlib.common.errors import AuthlibBaseError
    from joserfc.errors import JoseError
    from requests import RequestException

    name = {"name": settings.OIDC_NAME}
    try:
        yield _client(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)
    except RequestException as error:
        logger.warning("The OIDC provider is not answering: %s", type(error).__name__)
        raise SignOnError(
            _("No answer came from %(name)s. Try again in a moment.") % name
        ) from error
    except (AuthlibBaseError, JoseError, KeyError, RuntimeError) as error:
        cause = getattr(error, "error", None) or type(error).__name__
        if cause == "access_denied":
            raise SignOnError(_("You were not let in by %(name)s.") % name) from error
        if cause == "mismatching_state":
            raise SignOnError(_("That sign-in is out of date. Try again.")) from error
        detail = getattr(error, "description", None) or ""
        logger.warning("Single sign-on failed: %.100s %.200s", cause, detail)
        problem = _(
            "Signing in with %(name)s failed. If it happens again, tell whoever runs this site."
        )
        raise SignOnError(problem % name) from error
