import re
from collections import Counter

import polib
import pytest

from tests.support.catalogues import NEW_LANGUAGE
from tests.support.processes import ROOT
from tests.support.pseudo_language import PLACEHOLDER, TAG

every_catalogue = pytest.mark.parametrize(
    "file",
    sorted(ROOT.glob("acesup_site/locale/*/LC_MESSAGES/*.po")),
    ids=lambda file: f"{file.parts[-3]} {file.stem}",
)


def keys(file):
    in_use = (each for each in polib.pofile(file) if not each.obsolete)
    return {(each.msgctxt, each.msgid, each.msgid_plural) for each in in_use}


def texts(messages):
    return {(each.msgctxt, each.msgid): each.msgstr_plural or each.msgstr for each in messages}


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
    for message in polib.pofile(file).translated_entries():
        if english := message.msgid_plural:
            *others, last = message.msgstr_plural.values()
            broken += [each for each in others if is_broken(english, each, is_plural=True)]
            broken += [last] * is_broken(english, last)
        elif is_broken(message.msgid, message.msgstr):
            broken.append(message.msgstr)
    assert not broken


@every_catalogue
def test_a_catalogue_is_up_to_date(file, new_locale):
    marked = new_locale / NEW_LANGUAGE / "LC_MESSAGES" / file.name
    assert keys(file) == keys(marked), "Run `make translations`."


@every_catalogue
def test_a_catalogue_is_compiled_and_has_a_glossary(file):
    compiled = polib.mofile(str(file.with_suffix(".mo")))
    translated = polib.pofile(file).translated_entries()
    assert texts(compiled) == texts(translated), "Run `make translations`."
    assert (file.parents[1] / "glossary.md").exists()


@every_catalogue
def test_a_plural_has_every_form_of_its_language(file):
    """A count whose form is missing is shown in English."""
    catalogue = polib.pofile(file)
    forms = int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])
    plurals = (each for each in catalogue.translated_entries() if each.msgid_plural)
    assert not [each.msgid for each in plurals if len(each.msgstr_plural) != forms]
