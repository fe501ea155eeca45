"""Brings every language's catalogues up to date with the source, and compiles them.

Run it with `make translations`. It uses Babel, so that gettext need not be installed. The compiled
catalogues are committed, so that a site needs neither.
"""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[3]
LOCALE = ROOT / "acesup_site" / "locale"

# Django keeps the messages of scripts in a catalogue of their own, which browsers download.
DOMAINS = {"django": (".py", ".html", ".txt", ".webmanifest"), "djangojs": (".js",)}
_FOLDERS = ("acesup_site", "common", "games", "leaderboards", "templates")
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": DEFAULT_KEYWORDS[name] for name in ("gettext", "ngettext", "pgettext")},
    "npgettext_lazy": DEFAULT_KEYWORDS["npgettext"],
    "gettext_noop": None,
}


class CatalogueFile(NamedTuple):
    """One domain's catalogue for one language."""

    folder: Path
    domain: str

    @property
    def source(self) -> Path:
        return self.folder / "LC_MESSAGES" / f"{self.domain}.po"

    @property
    def compiled(self) -> Path:
        return self.source.with_suffix(".mo")

    def read(self) -> Catalog:
        if not self.source.exists():
            unnamed = dict.fromkeys(["msgid_bugs_address", "last_translator", "language_team"], " ")
            return Catalog(
                self.folder.name, self.domain, "", "Aces Up Daily", "1", fuzzy=False, **unnamed
            )
        with self.source.open("rb") as file:
            return read_po(file, abort_invalid=True)

    def write(self, catalogue: Catalog) -> None:
        self.source.parent.mkdir(exist_ok=True)
        with self.source.open("wb") as file:
            write_po(file, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
        self.compiled.write_bytes(compile_catalogue(catalogue))


def catalogue_files(locale: Path = LOCALE) -> list[CatalogueFile]:
    folders = sorted(each for each in locale.iterdir() if each.is_dir())
    return [CatalogueFile(folder, domain) for folder in folders for domain in DOMAINS]


def marked_messages(domain: str) -> Catalog:
    """Return the messages that the source marks for translation, with their comments."""
    found = Catalog()
    for file in _sources(domain):
        method = "javascript" if file.suffix == ".js" else "python"
        text = file.read_text()
        if file.is_relative_to(ROOT / "templates") and method == "python":
            # Django turns a template into calls of gettext, which parse once they are not indented.
            text = "\n".join(map(str.strip, templatize(text).splitlines()))
        options = {"parse_template_string": True}
        messages = extract(method, io.BytesIO(text.encode()), _KEYWORDS, ["Translators:"], options)
        for _line, message, comments, context in messages:
            place = (file.relative_to(ROOT).as_posix(), 0)
            found.add(message, locations=[place], auto_comments=comments, context=context)
    return found


def compile_catalogue(catalogue: Catalog) -> bytes:
    """Return a catalogue as Django reads it. A message with no translation stays English."""
    write_mo(compiled := io.BytesIO(), catalogue)
    return compiled.getvalue()


def update(locale: Path = LOCALE) -> Iterator[str]:
    """Update and compile each catalogue in a folder of languages, and say what it lacks."""
    marked = {domain: marked_messages(domain) for domain in DOMAINS}
    for file in catalogue_files(locale):
        catalogue = file.read()
        catalogue.update(marked[file.domain], no_fuzzy_matching=True, update_creation_date=False)
        file.write(catalogue)
        missing = sum(not all(_forms(each.string)) for each in catalogue if each.id)
        yield f"{file.source.relative_to(locale)}: {missing} of {len(catalogue)} to translate"


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return the singular and plurals of a message, or its only form."""
    return [text or ""] if isinstance(text, str | None) else list(text)


def _sources(domain: str) -> list[Path]:
    files = (file for folder in _FOLDERS for file in (ROOT / folder).rglob("*"))
    return sorted(file for file in files if file.suffix in DOMAINS[domain])


if __name__ == "__main__":
    settings.configure()
    print(*update(), sep="\n")
