"""The language switch in the footer."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from acesup_site.reminders.services import change_language
from common.policies import open_to_strangers


# Error pages and pages stored for offline use have no CSRF token. A form on another site can change
# only the cookie, because the session's cookie is not sent with it.
@open_to_strangers
@csrf_exempt
@require_POST
def switch_language(request: HttpRequest) -> HttpResponse:
    """Remember the chosen language in this browser and for the player's reminder, and go back."""
    language = request.POST.get("language", "")
    if language in dict(settings.LANGUAGES) and request.user.is_authenticated:
        change_language(request.user, language)
    return i18n.set_language(request)
