"""Which new names are refused, and which are only doubtful. Stored names are never checked."""

from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from common.players import words
from common.players.lookalikes import as_latin, skeleton
from common.players.models import ListedWord

# No name may hold one of these words.
_TITLES = (
    "admin admins administrator administrators administrador administradora administratör "
    "moderator moderators moderador moderadora moderatorin sysadmin sysop superuser webmaster "
    "管理者 管理人 モデレーター"
)
# No name may be made only of these words, the site's name, and fillers.
_ROLES = "mod mods staff support official operator owner system helpdesk soporte 運営 公式 サポート"
_FILLERS = "the of real site team head game"

# The public list is full of people's names, so it refuses nobody. These words are nobody's name.
_OBSCENE = (
    "fuck fucker fucking motherfucker cunt asshole arsehole bitch blowjob cumshot gangbang tits "
    "whore porn rapist pedophile paedophile nigger nigga faggot neonazi arschloch fotze hurensohn "
    "scheisse schwuchtel wichser gilipollas hijoputa maricón mierda fitta knulla rövhål "
    "まんこ ちんこ セックス レイプ ニガー"
)
_ADDRESS = regex.compile(
    r"://|\bwww\d?\.|\w\.\p{L}{2,}/|\b\d{1,3}(\.\d{1,3}){3}\b"
    r"|\w(\.|[\W_]dot[\W_])(com|net|org|info|biz|xyz|xxx|casino|online)(?![\p{L}\p{M}])"
)
# Any other ending may be part of a person's name, as in kim.se-jin.
_MAYBE_ADDRESS = regex.compile(r"\w\.([a-z]{2}|app|bet|club|link|live|shop|site|store|top|vip)\b")


def check_name(name: str, field: str = "name") -> None:
    """Raise a `ValidationError` for `field` if the name is refused."""
    if problem := problem_with(name):
        raise ValidationError({field: problem})


def problem_with(name: str) -> str | None:
    """Return why a name is refused, as a sentence for whoever chose it, or None if it is not.

    Check the name's length first.
    """
    if _poses_as_staff(name):
        return _("That name could be taken for this site or its staff. Choose another.")
    if _ADDRESS.search(_as_address(name)):
        return _("A name cannot be a web or email address. Choose another.")
    if word := _listed_word(name, _OBSCENE.split()):
        return _("This site does not allow “%(word)s” in a name. Choose another.") % {"word": word}
    return None


def is_doubtful(name: str) -> bool:
    """Return whether the operator should look at a name that is not refused."""
    return bool(_MAYBE_ADDRESS.search(_as_address(name)) or _listed_word(name, words.public_list()))


def _as_address(name: str) -> str:
    return as_latin(regex.sub("[。·]", ".", words.visible(name))).casefold()


def _poses_as_staff(name: str) -> bool:
    titles, pattern = _staff_names(settings.ACESUP_SITE_NAME)
    for reading in words.readings(name):
        shapes = [_shape(word) for word in reading if not word.isdecimal()]
        if titles.intersection(shapes) or pattern.fullmatch("".join(shapes)):
            return True
    return False


@lru_cache(maxsize=1)
def _staff_names(site_name: str) -> tuple[set[str], "regex.Pattern[str]"]:
    """Return the titles' shapes, and a pattern for a whole name that poses, without its spaces."""
    site = [word for word in words.key_of(site_name).split() if not word.isdecimal()]
    claims = [*_TITLES.split(), *_ROLES.split(), "".join(site)]
    # The start of the site's name claims as much as the whole when "team" follows it.
    claims += ["".join([*site[:length], "team"]) for length in range(2, len(site))]
    # These are named lists, which `regex` matches as literal alternatives.
    pattern = regex.compile(
        r"\L<filler>{0,6}\L<claim>(?:\L<filler>|\L<claim>){0,6}",
        filler={_shape(word) for word in (*_FILLERS.split(), *site)},
        claim={_shape(word) for word in claims if word},
    )
    return {_shape(word) for word in _TITLES.split()}, pattern


def _shape(word: str) -> str:
    """Return how a word looks, without its accents."""
    return skeleton(regex.sub(r"\p{M}", "", normalize("NFD", word)))


def _listed_word(name: str, usual: Iterable[str]) -> str | None:
    """Return a listed word or phrase of the name. The operator's list overrules the usual one."""
    phrases = words.phrases_in(name)
    allowed = dict(ListedWord.objects.filter(word__in=phrases).values_list("word", "is_allowed"))
    listed = phrases.intersection(usual) | allowed.keys()
    return min((phrase for phrase in listed if not allowed.get(phrase)), default=None)
