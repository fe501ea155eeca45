"""The kit's client for a site's API. Its requests are safe to repeat, so any is retried."""

import sys
import time
from typing import Any

import requests
from tqdm import tqdm

from games.http import failed_to_connect, new_session
from games.kit._playing import KitError

Answer = dict[str, Any]

# A wrong address should fail soon. A site that has answered gets minutes to come back.
_RETRIES_TO_CONNECT = 2
_RETRIES = 15
_BUSY_STATUSES = (429, 502, 503, 504)


class Refused(KitError):
    """The site answered with an error, whose body is `answer`."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(f"The site refused: {answer['detail']}")
        self.answer = answer


class Site:
    """A site's API, called with a bot account's token."""

    def __init__(self, url: str, token: str) -> None:
        if not url.lower().startswith(("http://", "https://")):
            raise KitError(f"The site's address must begin with http:// or https://, not {url!r}.")
        token = token.strip().removeprefix("Token ")
        if not (token.isascii() and token.isalnum()):
            raise KitError("That is not a token: a token has only letters and digits.")
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self._http = new_session()
        self._http.headers["Authorization"] = f"Token {token}"
        self._has_answered = False

    def call(self, method: str, path: str, body: Answer | None = None) -> Answer:
        address = f"{self.url}/api/v1/{path}"
        response = self._request(method, address, body)
        if response.is_redirect:
            moved = response.headers["Location"]
            raise KitError(f"{address} leads to {moved}: give that site's address.")
        if not response.headers.get("Content-Type", "").startswith("application/json"):
            raise KitError(
                f"{address} answered {response.status_code}, and not as this game's API does."
            )
        answer: Answer = response.json()
        if not response.ok:
            raise Refused({"code": "", "detail": f"status {response.status_code}.", **answer})
        return answer

    def _request(self, method: str, address: str, body: Answer | None) -> requests.Response:
        """Send a request until it is answered, and tell the user the reason for each wait."""
        retries = 0
        while True:
            wait = min(2**retries, 30)
            try:
                response = self._http.request(
                    method, address, json=body, timeout=(10, 60), allow_redirects=False
                )
            except ValueError:
                # The error's own text is left out, since it may hold the proxy's password.
                raise KitError(
                    f"{self.url!r} is not an address, or the proxy in HTTPS_PROXY, HTTP_PROXY or"
                    " ALL_PROXY is not one such as http://proxy.example.org:3128."
                ) from None
            except requests.RequestException as error:
                may_be_wrong = failed_to_connect(error) and not self._has_answered
                if retries >= (_RETRIES_TO_CONNECT if may_be_wrong else _RETRIES):
                    reason = getattr(error.args[0], "reason", error)
                    raise KitError(f"Cannot reach {self.url}: {reason}") from None
                cause = "No answer from the site"
            else:
                self._has_answered = True
                if response.status_code not in _BUSY_STATUSES or retries >= _RETRIES:
                    return response
                asked = response.headers.get("Retry-After", "")
                wait = int(asked) if asked.isdecimal() else wait
                cause = f"The site answered {response.status_code}"
            tqdm.write(f"{cause}: trying again in {wait} s.", sys.stderr)
            time.sleep(wait)
            retries += 1
