from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict

from acesup_site.common.players import viewer_of

View = Callable[..., HttpResponse]


def name_required(view: View) -> View:
    """Sends a visitor or a guest to choose a name, and then back."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        viewer = viewer_of(request)
        if viewer is None or viewer.is_guest:
            return redirect_to_login(request.get_full_path(), "sign-up")
        return view(request, *args, **kwargs)

    return checked


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None
