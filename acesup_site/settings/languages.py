"""The site's languages: English, and one for each folder in `acesup_site/locale`."""

from pathlib import Path

from django.conf.locale import LANG_INFO

from acesup_site.settings import security
from common import environment as env

LOCALE_PATHS = [Path(__file__).resolve().parents[1] / "locale"]

# Django falls back on this language for a missing translation, so it stays English whatever the
# operator chooses. Commands and logs are English for the same reason.
LANGUAGE_CODE = "en"


def _languages() -> list[tuple[str, str]]:
    """Return each language's code, and its name in that language."""
    catalogues = LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.mo")
    codes = sorted(each.parts[-3].replace("_", "-").lower() for each in catalogues)
    return [(code, _own_name(code)) for code in (LANGUAGE_CODE, *codes)]


def _own_name(code: str) -> str:
    name = str(LANG_INFO.get(code, {}).get("name_local", code))
    return name[0].upper() + name[1:]


LANGUAGES = _languages()
ACESUP_LANGUAGE = env.choice("ACESUP_LANGUAGE", dict(LANGUAGES), LANGUAGE_CODE)

LANGUAGE_COOKIE_AGE = security.SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = security.ACESUP_HTTPS
