"""The translations of the scripts' messages, at an address that a browser may keep for good."""

import json
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.views.i18n import JavaScriptCatalog

from acesup_site.pages.offline.versions import site_version
from common.policies import open_to_strangers

_YEAR = 365 * 24 * 3600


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
