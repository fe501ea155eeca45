"""A real OpenID Connect provider, Django OAuth Toolkit: python oidc_provider.py PORT SITE_URL

It believes the `X-Person` header in place of a password. Its one client is `aces`, with `secret`.
"""

import sys
from wsgiref.simple_server import make_server

import django
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.urls import include, path

urlpatterns = []


def believe_the_header(get_response):
    from django.contrib.auth.models import User
    from django.utils import timezone

    def middleware(request):
        name, now = request.headers.get("X-Person", ""), {"last_login": timezone.now()}
        request.user = User.objects.get_or_create(username=name, defaults=now)[0]
        request._dont_enforce_csrf_checks = True
        return get_response(request)

    return middleware


def serve(port, site_url):
    key = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    provider = {
        "OIDC_ENABLED": True,
        "OIDC_RSA_PRIVATE_KEY": key.decode(),
        "SCOPES": {"openid": "", "profile": ""},
        "PKCE_REQUIRED": True,
        "OAUTH2_VALIDATOR_CLASS": "__main__.Validator",
    }
    settings.configure(
        SECRET_KEY="only for tests",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "oauth2_provider"],
        MIDDLEWARE=[f"{__name__}.believe_the_header"],
        TEMPLATES=[
            {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True}
        ],
        STATIC_URL="/static/",
        DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}},
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        OAUTH2_PROVIDER=provider,
    )
    django.setup()
    from oauth2_provider.models import Application
    from oauth2_provider.oauth2_validators import OAuth2Validator

    global Validator

    class Validator(OAuth2Validator):
        oidc_claim_scope = None

        def get_additional_claims(self, request):
            name = request.user.username
            return {
                "preferred_username": name,
                "email": f"{name}@example.org",
                "email_verified": True,
            }

    urlpatterns.append(path("", include("oauth2_provider.urls")))
    call_command("migrate", verbosity=0)
    Application.objects.create(
        client_id="aces",
        client_secret="secret",
        client_type="confidential",
        authorization_grant_type="authorization-code",
        redirect_uris=f"{site_url}/account/sso/callback/",
        algorithm="RS256",
    )
    make_server("127.0.0.1", port, get_wsgi_application()).serve_forever()


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
