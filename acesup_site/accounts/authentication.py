from typing import Any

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
