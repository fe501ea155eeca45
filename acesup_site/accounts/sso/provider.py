"""Talks to the OpenID Connect provider through Authlib: the code flow with state, nonce and PKCE.

The provider's configuration and keys are fetched for each sign-in and never cached, so a change
at the provider needs no restart here. Importing this module imports Authlib, which takes memory,
so the views import it only when a sign-on starts.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from authlib.integrations.requests_client import OAuth2Session
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from joserfc.errors import JoseError
from joserfc.jwk import import_key

from acesup_site.accounts.sso import waiting
from acesup_site.accounts.sso.claims import Claims, Declined, NoAnswer, OutOfDate, SetupError
from games.http import SystemTrustAdapter

# The ways of sending the client's secret that the site supports, the preferred one first.
_SECRET_METHODS = ("client_secret_basic", "client_secret_post")


class _Session(OAuth2Session):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"default_timeout": waiting.SECONDS_TO_ANSWER})
        self.mount("https://", SystemTrustAdapter())
        self.register_compliance_hook("access_token_response", _check_token_answer)


def send_to_provider(request: HttpRequest, callback_url: str) -> HttpResponse:
    """Return the redirect that starts a sign-on."""
    with _explaining_errors():
        response: HttpResponse = _client().authorize_redirect(request, callback_url)
    return response


def read_answer(request: HttpRequest) -> Claims:
    """Exchange the code that the browser has brought back for the person's verified claims."""
    with _explaining_errors():
        client = _client()
        _load_keys(client)
        token = client.authorize_access_token(request)
    # Authlib puts the claims of an ID token here once it has verified them.
    if not (token.get("id_token") and (claims := token.get("userinfo"))):
        raise SetupError("The provider sent no ID token. Allow this client the `openid` scope.")
    name = claims.get("preferred_username") or claims.get("given_name") or claims.get("name")
    return Claims(claims["iss"], claims["sub"], str(name or "").partition("@")[0])


def check_setup(callback_url: str) -> Iterator[str]:
    """Try all that can be tried without a person, and yield a line for each step that passes."""
    with _explaining_errors():
        client = _client()
        yield f"The provider answers, as {client.server_metadata['issuer']}."
        yield f"It publishes signing keys: {len(_load_keys(client))}."
        try:
            client.fetch_access_token(callback_url, code="set-up-check", code_verifier="0" * 48)
        except AuthlibBaseError as error:
            # A provider checks the client first, so this complaint means that the client passed.
            if error.error != "invalid_grant":
                raise
        method = client.client_kwargs["token_endpoint_auth_method"]
        yield f"It accepts the client's id and secret, sent by {method}."


def _client() -> Any:
    """Return an Authlib client, set up from the configuration that the provider publishes now."""
    metadata = _fetch_json(f"{settings.OIDC_ISSUER}/.well-known/openid-configuration")
    _check_metadata(metadata)
    offered = metadata.get("token_endpoint_auth_methods_supported") or _SECRET_METHODS
    method = next((each for each in _SECRET_METHODS if each in offered), None)
    if method is None:
        raise SetupError(
            "The provider takes no client secret. Turn on client_secret_basic or "
            "client_secret_post there."
        )
    client = OAuth().register(
        "provider",
        client_id=settings.OIDC_CLIENT_ID,
        client_secret=settings.OIDC_CLIENT_SECRET,
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "token_endpoint_auth_method": method,
        },
    )
    client.client_cls = _Session
    client.server_metadata.update(metadata)
    return client


def _check_metadata(metadata: dict[str, Any]) -> None:
    issuer = str(metadata.get("issuer", ""))
    if "{tenantid}" in issuer:
        raise SetupError(
            "OIDC_ISSUER is one of Microsoft Entra's addresses for many tenants. Set it to "
            f"{issuer}, with your Directory (tenant) ID in place of {{tenantid}}."
        )
    for name in ("issuer", "authorization_endpoint", "token_endpoint"):
        if not metadata.get(name):
            raise SetupError(f"The provider's configuration has no {name}. Check OIDC_ISSUER.")
    if issuer.rstrip("/") != settings.OIDC_ISSUER:
        raise SetupError(f"The provider calls itself {issuer}. Set OIDC_ISSUER to that.")


def _load_keys(client: Any) -> list[Any]:
    """Fetch the provider's signing keys, give them to the client and return them."""
    address = client.server_metadata.get("jwks_uri")
    published = _fetch_json(address).get("keys") if address else None
    if not (keys := list(filter(_is_usable, published or ()))):
        raise SetupError(
            "The provider publishes no signing key, so its tokens cannot be checked. Give this "
            "client an RSA or EC key there (in Authentik, the provider's Signing Key)."
        )
    client.server_metadata["jwks"] = {"keys": keys}
    return keys


def _is_usable(key: Any) -> bool:
    """Return whether a published key can be read. One that cannot would spoil the whole set."""
    try:
        import_key(key)
    except (JoseError, KeyError, TypeError, ValueError):
        return False
    return True


def _check_token_answer(response: requests.Response) -> requests.Response:
    """Refuse a 4xx answer that names no OAuth error, which Authlib would take for a token."""
    if 400 <= response.status_code < 500 and "error" not in (_object_in(response) or ()):
        raise SetupError(
            f"The provider's token endpoint answered with status {response.status_code}. Check "
            "OIDC_CLIENT_ID and OIDC_CLIENT_SECRET, and that no proxy stands in the way."
        )
    return response


def _object_in(response: requests.Response) -> dict[str, Any] | None:
    """Return the JSON object in an answer, or None if it holds anything else."""
    try:
        document = response.json()
    except ValueError:
        return None
    return document if isinstance(document, dict) else None


def _fetch_json(address: str) -> dict[str, Any]:
    with _Session() as session:
        response = session.request("GET", address, withhold_token=True)
    if response.status_code >= 500:
        raise NoAnswer(f"{address} answered with status {response.status_code}.")
    if not response.ok or (document := _object_in(response)) is None:
        raise SetupError(
            f"{address} is no OpenID Connect document (status {response.status_code}). "
            "Check OIDC_ISSUER."
        )
    return document


@contextmanager
def _explaining_errors() -> Iterator[None]:
    """Turn the libraries' errors into ours, which name a cause and a cure."""
    try:
        yield
    except requests.exceptions.SSLError as error:
        raise SetupError(
            "The provider's certificate is not trusted. If your own authority issued it, add the "
            "authority to the system's store, or name its PEM file in SSL_CERT_FILE. Otherwise "
            f"check its host name and dates. {getattr(error.args[0], 'reason', error)}"
        ) from error
    except requests.RequestException as error:
        raise NoAnswer(f"{settings.OIDC_ISSUER} gave a {type(error).__name__}.") from error
    except (AuthlibBaseError, JoseError) as error:
        raise _explain(str(error.error), str(error.description or "")) from error


def _explain(code: str, description: str) -> Exception:
    if code == "access_denied":
        return Declined()
    if code == "mismatching_state":
        return OutOfDate()
    cure = ""
    if code in ("invalid_client", "unauthorized_client"):
        cure = (
            "Check OIDC_CLIENT_ID and OIDC_CLIENT_SECRET, and that the client is a confidential "
            "one which may use the code flow."
        )
    elif code == "expired_token" or "in the future" in description:
        cure = "Check this machine's clock and the provider's."
    elif code in ("unsupported_algorithm", "invalid_key_id", "bad_signature"):
        cure = "Have the provider sign this client's ID tokens with a key that it publishes."
    return SetupError(f"{code[:100]}: {description[:200]} {cure}".strip())
