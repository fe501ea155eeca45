import re
from collections import Counter
from functools import cache

import pytest

from acesup_site.web.languages.catalogues import catalogue_files, compile_catalogue, marked_messages
from tests.support.pseudo_language import PLACEHOLDER, TAG

every_catalogue = pytest.mark.parametrize(
    "file", catalogue_files(), ids=lambda file: f"{file.folder.name} {file.domain}"
)


def keys(catalogue):
    return {(message.context, message.id) for message in catalogue if message.id}


@cache
def marked(domain):
    return keys(marked_messages(domain))


def is_broken(english, translated, *, is_plural=False):
    """A plural form may leave out its number, as in "one day". It may add no placeholder."""
    wanted, found = (set(re.findall(PLACEHOLDER, text)) - {"%%"} for text in (english, translated))
    has_lone_percent = bool(wanted) and "%" in re.sub(PLACEHOLDER, "", translated)
    same_tags = Counter(re.findall(TAG, english)) == Counter(re.findall(TAG, translated))
    return has_lone_percent or not same_tags or found > wanted or len(found ^ wanted) > is_plural


@pytest.mark.parametrize(
    "translated",
    ["<b>%(nme)s</b> 5%%", "<b>%(name)</b>", "<b></b>", "<b>%(name)s", "<b>%(name)s</b> 5 %"],
)
def test_a_broken_translation_is_noticed(translated):
    assert is_broken("<b>%(name)s</b> has 5%%", translated)
    assert not is_broken("<b>%(name)s</b> has 5%%", "5 %% hat <b>%(name)s</b>")


@every_catalogue
def test_translations_keep_their_placeholders_and_tags(file):
    broken = []
    for message in file.read():
        if message.pluralizable:
            *others, last = message.string
            broken += [
                each for each in others if each and is_broken(message.id[1], each, is_plural=True)
            ]
            broken += [last] * bool(last and is_broken(message.id[1], last))
        elif message.id and message.string and is_broken(message.id, message.string):
            broken.append(message.string)
    assert not broken


@every_catalogue
def test_a_catalogue_is_up_to_date_and_compiled(file):
    catalogue = file.read()
    assert keys(catalogue) == marked(file.domain), "Run `make translations`."
    assert file.compiled.read_bytes() == compile_catalogue(catalogue), "Run `make translations`."
    assert (file.folder / "glossary.md").exists()
