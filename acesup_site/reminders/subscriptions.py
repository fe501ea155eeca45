"""What a push subscription is made of: an allowed address, the browser's keys and the site's key.

`cryptography` is imported where it is used, so that a process which needs no key does not load it.
"""

import re
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from common.keys import PUSH_KEY, lasting_key

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

# The origin admits no user name, escape or backslash, so every URL parser finds the same host.
_ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?)/[!-~]*")
_AUTH_BYTES = 16


def origin_of(endpoint: str) -> str:
    """Return the scheme, host and port of an endpoint, or "" if it is not a plain address."""
    match = _ENDPOINT.fullmatch(endpoint)
    return match["origin"] if match else ""


def service_of(endpoint: str) -> str | None:
    """Return the entry of `ACESUP_PUSH_SERVICES` that allows an endpoint, from its text alone."""
    origin = origin_of(endpoint)
    return next((each for each in settings.ACESUP_PUSH_SERVICES if fnmatchcase(origin, each)), None)


def are_browser_keys(p256dh: str, auth: str) -> bool:
    """Return whether a message can be encrypted with these keys."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point = urlsafe_base64_decode(p256dh)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        is_uncompressed = point.startswith(b"\x04")
        return is_uncompressed and len(urlsafe_base64_decode(auth)) == _AUTH_BYTES
    except ValueError:
        return False


def site_private_key() -> "EllipticCurvePrivateKey":
    """Return the key that signs the site's messages (VAPID, RFC 8292).

    Subscriptions are bound to it, so the derivation must never change.
    """
    from cryptography.hazmat.primitives.asymmetric import ec

    digest = lasting_key(PUSH_KEY)
    # Dropping a bit keeps the number below the order of the curve.
    return ec.derive_private_key(int.from_bytes(digest) // 2 + 1, ec.SECP256R1())


def site_public_key() -> str:
    """Return the site's public key, as a browser takes it when it subscribes."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = site_private_key().public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
