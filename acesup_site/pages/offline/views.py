"""What a browser fetches to install the site: its manifest, its worker and its stored pages."""

import gzip
import json

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.decorators import method_decorator
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView

from acesup_site.pages.offline.pages import stored_pages
from acesup_site.pages.offline.versions import site_version
from common.policies import open_to_strangers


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
@require_safe
@ensure_csrf_cookie
def pages(request: HttpRequest) -> HttpResponse:
    """Give the service worker all the stored pages at once, so that they are of one version."""
    language = request.GET.get("language", "")
    is_known = language in dict(settings.LANGUAGES)
    with translation.override(language if is_known else translation.get_language()):
        # They are the same for everyone, so a process makes and packs them once in five minutes.
        packed = cache.get_or_set(
            f"stored-pages:{site_version()}:{translation.get_language()}",
            lambda: gzip.compress(json.dumps(stored_pages(request), ensure_ascii=False).encode()),
        )
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzip.decompress(packed or b""), "application/json")
    return HttpResponse(packed, "application/json", headers={"Content-Encoding": "gzip"})
