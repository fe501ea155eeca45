from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from acesup_site.operations.timing import View
from acesup_site.web.errors import unavailable
from common import agreement


def refuse_on_disagreement(get_response: View) -> View:
    """Middleware that answers only monitors while this process disagrees with the database."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info in settings.ACESUP_PROBES or agreement.holds():
            return get_response(request)
        return unavailable(request, _("This server is set up wrongly, and its log says how."))

    return middleware
