"""The apps, middleware, templates, static files, mail and logs."""

from pathlib import Path

import drf_spectacular_sidecar
import environ

from acesup_site.settings.game import ACESUP_DATA_DIR as ACESUP_DATA_DIR
from acesup_site.settings.game import GAME_APPS
from common import environment as env

_PACKAGE = Path(__file__).resolve().parents[1]

DEBUG = env.switch("DEBUG", default=False)
ACESUP_SITE_NAME = " ".join(env.text("ACESUP_SITE_NAME", "Aces Up Daily").split())
WEB_CONCURRENCY = env.number("WEB_CONCURRENCY", default=2, least=1)

INSTALLED_APPS = [
    "acesup_site.pages.about",
    "acesup_site.accounts.access",
    "acesup_site.accounts",
    "acesup_site.staff.dashboard",
    "acesup_site.web.limits",
    "acesup_site.pages.offline",
    "acesup_site.operations",
    "acesup_site.reminders",
    "acesup_site.accounts.sso",
    "acesup_site.web",
    "leaderboards.challenges",
    "leaderboards.rooms",
    "acesup_site.staff.moderation",
    "games.puzzles",
    *GAME_APPS,
    "common",
    "common.jobs",
    "common.players",
    "acesup_site.accounts.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "corsheaders",
    "drf_spectacular",
    "knox",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "acesup_site.operations.timing.time_requests",
    "django.middleware.gzip.GZipMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "acesup_site.web.middleware.serve_embedded_boards",
    "acesup_site.web.sessions.SessionMiddleware",
    "acesup_site.web.languages.middleware.LocaleMiddleware",
    "acesup_site.web.middleware.SiteMiddleware",
    "acesup_site.web.middleware.refuse_on_disagreement",
    "django.middleware.csrf.CsrfViewMiddleware",
    "acesup_site.accounts.sessions.AuthenticationMiddleware",
    "leaderboards.challenges.middleware.record_remembered_links",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "acesup_site.pages.offline.middleware.keep_pages_in_step",
    "acesup_site.accounts.access.middleware.PrivateSiteMiddleware",
    "acesup_site.web.limits.throttling.LimitMiddleware",
]

# Pages load nothing from another origin, and have no inline scripts or styles. The suit signs are
# data URLs in the style sheet.
ACESUP_CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)
# How long a request that raises `NotYet` is retried: a little less than nginx waits for an answer.
ACESUP_SECONDS_TO_WAIT = 55

ROOT_URLCONF = "acesup_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout keeps them at the top.
        "DIRS": [
            _PACKAGE / "templates"
            if (_PACKAGE / "templates").is_dir()
            else _PACKAGE.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["common.formats"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "acesup_site.web.context.site",
                "acesup_site.pages.about.context.operator",
            ],
        },
    }
]

TIME_ZONE = "UTC"

FORCE_SCRIPT_NAME = env.path_prefix("FORCE_SCRIPT_NAME") or None
STATIC_URL = f"{FORCE_SCRIPT_NAME or ''}/static/"
STATIC_ROOT = ACESUP_DATA_DIR / "static"
STATIC_ROOT.mkdir(exist_ok=True)
# Only Swagger UI is taken from this package, which also holds Redoc.
_SIDECAR = Path(drf_spectacular_sidecar.__file__).with_name("static") / "drf_spectacular_sidecar"
STATICFILES_DIRS = [("swagger-ui", _SIDECAR / "swagger-ui-dist")]
STORAGES = {"staticfiles": {"BACKEND": "acesup_site.web.storage.ModuleAwareStorage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

_mail_url = env.url("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl", "consolemail", "filemail"))
ACESUP_SENDS_MAIL = bool(_mail_url)
if ACESUP_SENDS_MAIL:
    vars().update(environ.Env.email_url_config(_mail_url))
DEFAULT_FROM_EMAIL = env.text("DEFAULT_FROM_EMAIL", "acesup@localhost")
EMAIL_TIMEOUT = 5

LOG_LEVEL = env.choice("LOG_LEVEL", ("debug", "info", "warning", "error"), "warning").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "acesup_site.operations.logs.RedactingFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    "loggers": {
        "django": {"handlers": [], "level": LOG_LEVEL},
        # Django's warnings about refused requests quote addresses, which can hold secrets.
        "django.request": {"level": "ERROR"},
        # A worker that is stopping warns of a message that it puts back, which needs no action.
        "kombu.transport.virtual.base": {"level": "ERROR"},
        "numba": {"level": "WARNING"},
        # urllib3 quotes the addresses of chats and push services, which are secrets.
        "urllib3": {"level": "ERROR"},
    },
}

# Reminders are posted only to these origins: the push services of the browsers, and the operator's.
ACESUP_PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
    *env.origins("ACESUP_PUSH_SERVICES"),
]
