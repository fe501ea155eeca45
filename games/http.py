"""Sets up requests, the HTTP client with which the site and the bot kit call other servers.

It is not in `common`, because the kit leaves that name free for a bot's own module.
"""

import ssl
from typing import Any

import requests
import truststore
from requests.adapters import HTTPAdapter
from urllib3.exceptions import MaxRetryError


class SystemTrustAdapter(HTTPAdapter):
    """Trusts the system's certificate authorities, which is where a company installs its own."""

    def __init__(self) -> None:
        super().__init__()
        self._context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    def build_connection_pool_key_attributes(self, *args: Any, **kwargs: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **kwargs)
        return host, {**pool, "ssl_context": self._context}


def new_session() -> requests.Session:
    """Return a session that trusts the system's authorities and sends no login of its own."""
    session = requests.Session()
    session.mount("https://", SystemTrustAdapter())
    # Without an `auth`, requests puts a login from ~/.netrc in the Authorization header.
    session.auth = lambda request: request
    return session


def failed_to_connect(error: Exception) -> bool:
    """Return whether an error of requests shows that the request never reached the server."""
    return any(isinstance(cause, MaxRetryError) for cause in error.args)
