"""How tokens and passwords are checked."""

from typing import Any

from django.contrib.auth.hashers import Argon2PasswordHasher
from knox import auth
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed


class TokenAuthentication(auth.TokenAuthentication):  # type: ignore[misc]
    """Knox's tokens in one query. Its own lookup also sweeps for expiry, and ours never expire."""

    def authenticate_credentials(self, token: bytes) -> Any:
        tokens = AuthToken.objects.select_related("user")
        try:
            return self.validate_user(tokens.get(digest=hash_token(token.decode("latin-1"))))
        except AuthToken.DoesNotExist:
            raise AuthenticationFailed("The token is wrong, or has been revoked.") from None


class SmallMachineArgon2(Argon2PasswordHasher):
    """Argon2id in 19 MiB. With Django's 100 MiB, a few sign-ins at once fill a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
