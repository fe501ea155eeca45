from contextlib import AbstractContextManager
from typing import Any

from django.http import HttpRequest, HttpResponse

from acesup_site.accounts.access.services import check_invitation, using_invitation
from acesup_site.accounts.views.sign_in import SignUpView
from common.limits import SIGN_UP
from common.players.selectors import has_account
from common.policies import open_to_strangers, rate_limit, thread_pool


@open_to_strangers
@rate_limit("POST", SIGN_UP)
@thread_pool("POST", "password")
class InvitationView(SignUpView):
    """The sign-up page of a private site, which an invitation's link opens."""

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self._check()
        return super().get(request, *args, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self._check()
        return super().post(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(invitation_code=self.kwargs["code"], **kwargs)

    def admission(self) -> AbstractContextManager[Any]:
        return using_invitation(self.kwargs["code"])

    def _check(self) -> None:
        # Members keep the link as their way to the site, so it works for them when it is spent.
        if not has_account(self.request):
            check_invitation(self.kwargs["code"])
