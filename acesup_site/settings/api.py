"""Django REST framework, its tokens and its OpenAPI schema."""

from acesup_site.settings import core, security

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "acesup_site.accounts.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["common.api.JSONObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "acesup_site.web.api_errors.AlwaysJSON",
    "DEFAULT_THROTTLE_CLASSES": ["acesup_site.web.limits.throttling.ApiThrottle"],
    "DEFAULT_SCHEMA_CLASS": "acesup_site.web.api_schema.SchemaWithErrors",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "acesup_site.web.api_errors.handle",
    "NUM_PROXIES": security.ACESUP_PROXIES,
    "URL_FORMAT_OVERRIDE": None,
}

REST_KNOX = {"TOKEN_TTL": None}

SPECTACULAR_SETTINGS = {
    "TITLE": core.ACESUP_SITE_NAME,
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVERS": [{"url": core.FORCE_SCRIPT_NAME}] if core.FORCE_SCRIPT_NAME else [],
    # The reference lists these routes first, in the order in which a program needs them.
    "TAGS": [{"name": name} for name in ("players", "deals", "games", "leaderboards")],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["acesup_site.web.api_schema.introduce"],
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
