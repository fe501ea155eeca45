"""What a sign-on can end in: the provider's claims about a person, or one of these errors."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _


class Claims(NamedTuple):
    """Who the provider says a person is. `name` only fills in the form for choosing a name."""

    issuer: str
    subject: str
    name: str


class SignOnError(Exception):
    """A sign-on that cannot go on. The message is shown to the person who is signing in."""


class Declined(SignOnError):
    """The person cancelled at the provider, or the provider refused them."""

    def __init__(self) -> None:
        super().__init__(_("You were not let in by %(name)s.") % {"name": settings.OIDC_NAME})


class OutOfDate(SignOnError):
    """The sign-on was started too long ago or in another browser, or is already finished."""

    def __init__(self) -> None:
        super().__init__(_("That sign-in is out of date. Try again."))


class ProviderError(SignOnError):
    """A fault of the provider or of its set-up. `cause` describes it for the operator."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message % {"name": settings.OIDC_NAME})
        self.cause = cause


class NoAnswer(ProviderError):
    def __init__(self, cause: str) -> None:
        message = _("No answer came from %(name)s. Try again in a moment.")
        super().__init__(message, f"The provider is not answering: {cause}")


class SetupError(ProviderError):
    def __init__(self, cause: str) -> None:
        message = _(
            "Signing in with %(name)s failed. If it happens again, tell whoever runs this site."
        )
        super().__init__(message, cause)
