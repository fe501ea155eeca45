"""How API tokens and passwords are checked."""

from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db.models import QuerySet
from knox import auth
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from common.queries import prepared


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    """Finds a token and its player in one query.

    Knox's own look-up takes more, because it also deletes expired tokens. Ours never expire.
    """

    def authenticate(self, request: Any) -> Any:
        # A private site checks the token before the API does, so the first answer is kept.
        if "acesup.token" not in request.META:
            request.META["acesup.token"] = super().authenticate(request)
        return request.META["acesup.token"]

    def authenticate_credentials(self, token: bytes) -> Any:
        for stored in _token_with_player(hash_token(token.decode("latin-1"))):
            return self.validate_user(stored)
        raise AuthenticationFailed("The token is wrong, or has been revoked.")


@prepared
def _token_with_player(digest: str) -> QuerySet[AuthToken]:
    tokens: QuerySet[AuthToken] = AuthToken.objects.filter(digest=digest).select_related("user")
    return tokens.defer("created", "expiry")


class SmallMachineArgon2(Argon2PasswordHasher):
    """Hashes passwords with Argon2id in 19 MiB of memory.

    With Django's default of 100 MiB, a few sign-ins at once would fill a small server.
    """

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
