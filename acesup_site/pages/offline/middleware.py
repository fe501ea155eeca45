"""The two headers by which a page that has long been open, or offline, keeps in step."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from acesup_site.pages.offline.versions import site_version
from acesup_site.web import errors
from common.pages import Handler
from common.players.selectors import opaque_id, viewer_of


def keep_pages_in_step(get_response: Handler) -> Handler:
    """Name the site's version in `X-Version`, and refuse a request for another `X-Player`.

    A page names the account that played, since the browser may have signed in as another by the
    time that the moves can be sent.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        played_by = request.headers.get("X-Player")
        if played_by and not ((viewer := viewer_of(request)) and opaque_id(viewer) == played_by):
            detail = _("This was played by an account that is no longer signed in here.")
            response = errors.forbidden(request, detail=detail)
        else:
            response = get_response(request)
        response["X-Version"] = site_version()
        return response

    return middleware
