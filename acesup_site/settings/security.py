"""Who may use the site, and how: hosts, HTTPS, sign-on, cookies and passwords."""

import re
from hashlib import sha256

from acesup_site.settings import core
from common import environment as env

SECRET_KEY = env.secret("SECRET_KEY", core.ACESUP_DATA_DIR)
ACESUP_ACCESS = env.choice("ACESUP_ACCESS", ("open", "private"), "open")
ACESUP_RATE_LIMITS = env.switch("ACESUP_RATE_LIMITS", default=True)
ACESUP_METRICS_TOKEN = env.verbatim("ACESUP_METRICS_TOKEN")

# ACESUP_HTTPS says that the site is behind a proxy that ends TLS and sets X-Forwarded-Proto.
ACESUP_HTTPS = env.switch("ACESUP_HTTPS", default=False)
ACESUP_PROXIES = env.number("ACESUP_PROXIES", default=int(ACESUP_HTTPS), least=0)

# By default any host name is accepted, which suits a home or office network. A site that sends mail
# must list its names, or a forged Host header could put another address in a reset link.
ALLOWED_HOSTS = [re.sub(r":\d+$", "", host) for host in env.items("ALLOWED_HOSTS")] or ["*"]
if "*" in ALLOWED_HOSTS and (ACESUP_HTTPS or core.ACESUP_SENDS_MAIL):
    env.refuse("ALLOWED_HOSTS", "must list the site's host names with ACESUP_HTTPS or EMAIL_URL")
if any("/" in host for host in ALLOWED_HOSTS):
    env.refuse("ALLOWED_HOSTS", "takes host names such as aces.example.org, without https://")
CSRF_TRUSTED_ORIGINS = env.origins("CSRF_TRUSTED_ORIGINS")

OIDC_ISSUER = env.url("OIDC_ISSUER", ("https", "http")).partition("/.well-known/")[0].rstrip("/")
OIDC_CLIENT_ID, OIDC_CLIENT_SECRET = env.text("OIDC_CLIENT_ID"), env.text("OIDC_CLIENT_SECRET")
OIDC_NAME = env.text("OIDC_NAME", "single sign-on")
OIDC_NEEDS_INVITATION = env.switch("OIDC_NEEDS_INVITATION", default=True)
_oidc = {name: env.text(name) for name in ("OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET")}
if any(_oidc.values()) and not all(_oidc.values()):
    env.refuse(min(_oidc, key=_oidc.__getitem__), "must be set too, for single sign-on")

# Monitors request these paths by IP address over plain HTTP, so they skip the host and HTTPS rules.
ACESUP_PROBES = ("/healthz", "/readyz", "/metrics")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if ACESUP_HTTPS else None
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = ACESUP_HTTPS
SECURE_REDIRECT_EXEMPT = [
    "^" + re.escape(f"{core.FORCE_SCRIPT_NAME or ''}{path}"[1:]) + "$" for path in ACESUP_PROBES
]
# HSTS binds a whole host, which a site under a sub-path shares with others. Nor are the host's
# subdomains the site's to bind, so Django's deploy checks for all three are silenced.
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if ACESUP_HTTPS and not core.FORCE_SCRIPT_NAME else 0
SILENCED_SYSTEM_CHECKS = ["security.W004", "security.W005", "security.W021"]
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if ACESUP_HTTPS else None

CSRF_FAILURE_VIEW = "acesup_site.accounts.views.old_tabs.csrf_failure"

# Scripts on any site may read the API. They cannot send cookies, so they see only what is public
# or what their own token allows.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/(v1|schema)/"
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["authorization"]
CORS_EXPOSE_HEADERS = ["Retry-After"]

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

AUTH_USER_MODEL = "accounts.Player"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "today"
# Cookies ignore ports, so two sites on one host would overwrite each other's cookies. Each site
# therefore has cookie names of its own.
_site = sha256(f"cookie names {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = f"sessionid_{_site}", f"csrftoken_{_site}"
SESSION_ENGINE = "acesup_site.accounts.sessions"
# A session lasts 400 days from its last use, the longest that browsers keep a cookie. For a player
# with no password, the cookie is the only way into their account.
SESSION_COOKIE_AGE = 400 * 24 * 3600
PASSWORD_HASHERS = ["acesup_site.accounts.authentication.SmallMachineArgon2"]
PASSWORD_RESET_TIMEOUT = 3600
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
