"""What a browser fetches to install the site: its manifest, its worker and its stored pages."""

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.utils import translation
from django.utils.decorators import method_decorator
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

from acesup_site.pages.offline.pages import stored_pages
from common.limits import MINUTE, Limit
from common.policies import open_to_strangers, rate_limit


@open_to_strangers
@method_decorator(cache_control(public=True, max_age=24 * 3600), name="dispatch")
class ManifestView(TemplateView):
    template_name = "site/pages/offline/manifest.webmanifest"
    content_type = "application/manifest+json"


# A service worker controls only the addresses below its own, so it cannot be a static file.
service_worker = TemplateView.as_view(
    template_name="site/pages/offline/service-worker.js", content_type="text/javascript"
)


# Games played on a stored page need the CSRF cookie, which the first page may not have set.
@rate_limit("GET", Limit("stored-pages", "downloads", 120, MINUTE, "address"))
@require_safe
@ensure_csrf_cookie
def pages(request: HttpRequest) -> JsonResponse:
    """Give the service worker all the stored pages at once, so that they are of one version."""
    language = request.GET.get("language", "")
    is_known = language in dict(settings.LANGUAGES)
    with translation.override(language if is_known else translation.get_language()):
        return JsonResponse(stored_pages(request), json_dumps_params={"ensure_ascii": False})
