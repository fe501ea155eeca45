from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect

from acesup_site.access.services import check_invitation, using_invitation
from acesup_site.accounts.forms import SignUpForm
from acesup_site.accounts.models import Player
from acesup_site.accounts.views.sign_in import SignUpView
from acesup_site.common.players import has_account


class InvitationView(SignUpView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # People keep the link as their way to the site.
        if has_account(request):
            return redirect("today")
        check_invitation(kwargs["code"])
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(invitation=self.kwargs["code"], **kwargs)

    def make_player(self, form: SignUpForm) -> Player:
        with using_invitation(self.kwargs["code"]):
            return super().make_player(form)
