"""Every address of the site."""

from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from acesup_site.accounts import urls as accounts
from acesup_site.accounts.access.views import InvitationView
from acesup_site.operations import views as operations
from acesup_site.staff.dashboard.selectors import DayCollector
from acesup_site.staff.dashboard.views import overview
from acesup_site.web import errors
from acesup_site.web.api_docs import DocsView, SchemaView
from acesup_site.web.languages.views import switch_language
from leaderboards.rooms import urls as rooms

admin.site.site_header = admin.site.site_title = settings.ACESUP_SITE_NAME

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("leaderboards.api.urls")),
    path("api/v1/", include(rooms.api_urlpatterns)),
    path("api/v1/", include(accounts.api_urlpatterns)),
    path("api/schema/", SchemaView.as_view(), name="api-schema"),
    path("api/docs/", DocsView.as_view(), name="api-docs"),
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
    path("", include("leaderboards.challenges.urls")),
    path("", include(rooms.urlpatterns)),
    path("", include("acesup_site.staff.moderation.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.arena.urls")),
    # This comes before the pages, where a league's `scouting/` would be read as a period.
    path("", include("acesup_site.staff.scouting.urls")),
    path("", include("acesup_site.pages.urls")),
    path("", include("acesup_site.pages.offline.urls")),
    path("account/", include(accounts.urlpatterns)),
    path("account/invitations/<slug:code>/", InvitationView.as_view(), name="invitation"),
    path("account/sso/", include("acesup_site.accounts.sso.urls")),
    path("", include("acesup_site.reminders.urls")),
    path("", include("acesup_site.pages.about.urls")),
    path("language/", switch_language, name="set_language"),
    path("admin/", admin.site.admin_view(overview), name="overview"),
    path("admin/", admin.site.urls),
    path("healthz", operations.liveness, name="health"),
    path("readyz", operations.readiness, name="readiness"),
    path("metrics", operations.metrics, {"collectors": [DayCollector()]}, name="metrics"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
