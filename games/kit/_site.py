"""A site's API. Each request that the kit makes is safe to repeat, so it repeats them all."""

import sys
from typing import Any

import urllib3
from tqdm import tqdm
from urllib3.exceptions import HTTPError, MaxRetryError

from games.kit._playing import KitError

Answer = dict[str, Any]


class Refused(KitError):
    def __init__(self, answer: Answer) -> None:
        super().__init__(f"The site refused: {answer['detail']}")
        self.answer = answer


class _SpokenRetry(urllib3.Retry):
    def sleep(self, response: urllib3.BaseHTTPResponse | None = None) -> None:
        asked = self.get_retry_after(response) if response else None
        cause = f"The site answered {response.status}" if response else "No answer from the site"
        wait = asked or self.get_backoff_time()
        tqdm.write(f"{cause}: trying again in {wait:.0f} s.", sys.stderr)
        super().sleep(response)


class Site:
    def __init__(self, url: str, token: str) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise KitError(f"The site's address must begin with http:// or https://, not {url!r}.")
        token = token.strip().removeprefix("Token ")
        if not (token.isascii() and token.isalnum()):
            raise KitError("That is not a token: a token has only letters and digits.")
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self._http = urllib3.PoolManager(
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
