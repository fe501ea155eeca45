"""What a browser fetches to work offline: the manifest, worker, stored pages and translations."""

import gzip
import json
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.decorators import method_decorator
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from acesup_site.pages.offline.pages import stored_pages
from acesup_site.pages.offline.versions import site_version
from common.policies import open_to_strangers

_YEAR = 365 * 24 * 3600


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


@open_to_strangers
class CatalogueView(JavaScriptCatalog):
    """Gives translations.js the messages of `?language=`, without the admin site's own."""

    # Django always adds LOCALE_PATHS. Naming a package keeps it from adding every other app.
    packages = ["acesup_site.pages.offline"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        language = request.GET.get("language", "")
        is_known = language in dict(settings.LANGUAGES)
        with translation.override(language if is_known else settings.LANGUAGE_CODE):
            response = super().get(request, *args, **kwargs)
        if is_known and request.GET.get("version") == site_version():
            patch_cache_control(response, public=True, max_age=_YEAR, immutable=True)
        return response

    def render_to_response(self, context: dict[str, Any], **options: Any) -> HttpResponse:
        messages = json.dumps(context["catalog"], ensure_ascii=False, separators=(",", ":"))
        plural = context["plural"] or "n != 1"
        script = f"self.catalogue = {{ messages: {messages}, plural: (n) => Number({plural}) }};"
        return HttpResponse(script, content_type="text/javascript; charset=utf-8")
