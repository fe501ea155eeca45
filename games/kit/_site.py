"""The kit's client for a site's API. Its requests are safe to repeat, so any is retried."""

import sys
from typing import Any
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import urllib3
from tqdm import tqdm
from urllib3.exceptions import HTTPError, MaxRetryError

from games.kit._playing import KitError

Answer = dict[str, Any]


class Refused(KitError):
    """The site answered with an error, whose body is `answer`."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(f"The site refused: {answer['detail']}")
        self.answer = answer


class _SpokenRetry(urllib3.Retry):
    """A retry policy that tells the user why it is waiting."""

    def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
        asked = self.get_retry_after(response) if response else None
        cause = f"The site answered {response.status}" if response else "No answer from the site"
        wait = asked or self.get_backoff_time()
        tqdm.write(f"{cause}: trying again in {wait:.0f} s.", sys.stderr)
        super().sleep(response)


def _connections_to(url: str, **options: Any) -> urllib3.PoolManager:
    """Return a pool that reaches `url`, through the proxy that the environment names for it."""
    try:
        site, proxies = urllib3.util.parse_url(url), getproxies()
    except ValueError:
        raise KitError(f"{url!r} is not an address.") from None
    named = proxies.get(site.scheme or "") or proxies.get("all")
    if not named or proxy_bypass(site.netloc or ""):
        return urllib3.PoolManager(**options)
    try:
        proxy = urllib3.util.parse_url(named if "://" in named else f"http://{named}")
        login = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth))
        return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login, **options)
    except ValueError:
        # The message leaves the proxy's address out, since that may hold a password.
        raise KitError(
            f"The proxy in {(site.scheme or '').upper()}_PROXY or ALL_PROXY must be an address such"
            " as http://proxy.example.org:3128."
        ) from None


class Site:
    """A site's API, called with a bot account's token."""

    def __init__(self, url: str, token: str) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise KitError(f"The site's address must begin with http:// or https://, not {url!r}.")
        token = token.strip().removeprefix("Token ")
        if not (token.isascii() and token.isalnum()):
            raise KitError("That is not a token: a token has only letters and digits.")
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self._http = _connections_to(
            self.url,
            headers={"Authorization": f"Token {token}", "Accept-Encoding": "gzip"},
            timeout=urllib3.Timeout(connect=10, read=60),
        )
        # A wrong address should fail soon. A site that has answered gets minutes to come back.
        self._retry = _SpokenRetry(
            total=15,
            connect=2,
            other=2,
            allowed_methods=None,
            status_forcelist=(429, 502, 503, 504),
            backoff_factor=0.5,
            backoff_max=30,
            raise_on_status=False,
        )

    def call(self, method: str, path: str, body: Answer | None = None) -> Answer:
        address = f"{self.url}/api/v1/{path}"
        try:
            response = self._http.request(
                method, address, json=body, retries=self._retry, redirect=False
            )
        except HTTPError as error:
            cause = error.reason if isinstance(error, MaxRetryError) else error
            raise KitError(f"Cannot reach {self.url}: {cause}") from None
        self._retry = self._retry.new(connect=None)
        if moved := response.get_redirect_location():
            raise KitError(f"{address} leads to {moved}: give that site's address.")
        if not response.headers.get("Content-Type", "").startswith("application/json"):
            raise KitError(
                f"{address} answered {response.status}, and not as this game's API does."
            )
        answer: Answer = response.json()
        if response.status >= 400:
            raise Refused({"code": "", "detail": f"status {response.status}.", **answer})
        return answer
