"""Posts messages to push services from threads, so that the worker never waits for an answer.

pywebpush takes 12 MB, so this module is imported only when there is a message to send.
"""

import json
import re
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import lru_cache
from typing import NamedTuple

import requests
from django.conf import settings
from django.http.request import split_domain_port
from py_vapid import Vapid02
from pywebpush import WebPusher
from requests.adapters import HTTPAdapter

from acesup_site.reminders.models import Reminder
from acesup_site.reminders.subscriptions import origin_of, site_private_key
from common.text import one_line
from games.http import failed_to_connect

# At most this many messages are on their way to each service, so a slow one holds up no other.
MOST_AT_ONCE = 50
TIMEOUT_SECONDS = 10
_HOUR = 3600
_PUBLIC_HOST = re.compile(r".+\.(?!(local|localhost|internal|lan|home|arpa|test)$)[a-z][a-z0-9-]+")


class Answer(NamedTuple):
    """What came of one message."""

    # Empty if the service took the message. It never quotes the endpoint, which is a secret.
    problem: str = ""
    is_gone: bool = False
    # True only if the message is known not to have been taken.
    may_retry: bool = False
    retry_after: int = 0


class Outbox:
    """The messages that are on their way. Only one thread may call its methods."""

    def __init__(self) -> None:
        self._sending: dict[Future[Answer], Reminder] = {}
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE * len(settings.ACESUP_PUSH_SERVICES))
        self._http = requests.Session()
        for scheme in ("https://", "http://"):
            self._http.mount(scheme, HTTPAdapter(pool_maxsize=MOST_AT_ONCE))

    def __len__(self) -> int:
        return len(self._sending)

    def full_services(self) -> list[str]:
        counts = Counter(each.service for each in self._sending.values())
        return [service for service, count in counts.items() if count >= MOST_AT_ONCE]

    def send(self, reminder: Reminder, message: dict[str, str], seconds_to_live: int) -> None:
        """Encrypt a message for a reminder's browser, and start posting it."""
        keys = {"p256dh": reminder.p256dh, "auth": reminder.auth}
        pusher = WebPusher({"endpoint": reminder.endpoint, "keys": keys})
        body = pusher.encode(json.dumps(message).encode())["body"]
        hour = int(time.time()) // _HOUR
        headers = {
            "Authorization": _authorization(origin_of(reminder.endpoint), reminder.site_host, hour),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(seconds_to_live),
            # A sleeping phone puts off any other message, and drops it when its time runs out.
            "Urgency": "high",
        }
        self._sending[self._threads.submit(self._post, reminder.endpoint, body, headers)] = reminder

    def answers(self, seconds: float) -> list[tuple[Reminder, Answer]]:
        """Take the answers that have come. If none has, wait up to `seconds` for one."""
        done, _still_sending = wait(self._sending, seconds, FIRST_COMPLETED)
        return [(self._sending.pop(each), each.result()) for each in done]

    def close(self) -> None:
        self._threads.shutdown()
        self._http.close()

    def _post(self, endpoint: str, body: bytes, headers: dict[str, str]) -> Answer:
        # pywebpush could post too, but it follows redirects.
        try:
            response = self._http.post(
                endpoint, body, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False
            )
        except (requests.RequestException, ValueError) as error:
            return Answer(type(error).__name__, may_retry=failed_to_connect(error))
        status, asked = response.status_code, response.headers.get("Retry-After", "")
        return Answer(
            problem="" if status < 300 else f"HTTP {status} {_reason(response, endpoint)}",
            is_gone=status in (404, 410),
            # Microsoft's service says 406 where the others say 429.
            may_retry=status in (406, 429, 503),
            retry_after=int(asked[:6]) if asked.isdecimal() else 0,
        )


def _reason(response: requests.Response, endpoint: str) -> str:
    """Return a service's reason for a refusal, on one line and without the endpoint's secret."""
    text = response.headers.get("X-WNS-Error-Description") or response.text
    text = text.replace(endpoint.removeprefix(origin_of(endpoint)), "…")
    # The secret may also be quoted alone, or escaped.
    return one_line(re.sub(r"[\w%+/=-]{32,}", "…", text))[:200]


@lru_cache(maxsize=64)
def _authorization(origin: str, site_host: str, hour: int) -> str:
    """Return the header by which a service knows the site. One signature serves for an hour."""
    host, _port = split_domain_port(site_host)
    # Apple refuses a contact that is not on the internet, so a private site names a reserved one.
    contact = f"https://{host}" if _PUBLIC_HOST.fullmatch(host) else "mailto:nobody@example.com"
    # The library's strict check of `sub` refuses some valid host names.
    signer = Vapid02(site_private_key(), conf={"no-strict": True})
    claims = {"aud": origin, "sub": contact, "exp": (hour + 12) * _HOUR}
    return str(signer.sign(claims)["Authorization"])
