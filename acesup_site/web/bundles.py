"""Makes a script or a style sheet self-contained and small, so that a page needs few requests.

The sources are plain ES modules and CSS, which a browser can also load one by one. The usual
bundlers need Node.js, or have no wheel for some supported platform, so this module joins the files
itself. It handles a small part of the syntax of modules, and refuses the rest.
"""

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache

from pygments.lexer import Lexer
from pygments.lexers.css import CssLexer
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Punctuation, Whitespace

# Returns the text of a file, by its path among the static files.
Reader = Callable[[str], str]

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}|\* as \w+) from )?"(\.\.?/[\w./-]+)";$', re.MULTILINE)
_EXPORT = re.compile(
    r"^export (default )?(?=(?:async function|function|const|class) (\w+))", re.MULTILINE
)
_OTHER_LINK = re.compile(r"^(import|export) .*", re.MULTILINE)
# This line only tells the type checker that a file is a module.
_NO_EXPORT = "export {};"
_CSS_IMPORT = re.compile(r'^@import "\./([\w.-]+)";$', re.MULTILINE)
_OTHER_CSS_IMPORT = re.compile(r"^@import.*", re.MULTILINE)


class CannotBundle(ValueError):
    """A file uses a form of import or export that would not work in a bundle."""


def bundle_script(name: str, read: Reader) -> str:
    """Return a module with all that it imports. Each runs once, in a block of its own."""
    # For each module that has been added, the variable that holds its exports.
    variables: dict[str, str] = {}
    parts: list[str] = []

    def add(module: str, importers: tuple[str, ...]) -> list[str]:
        """Add a module after those that it imports, and return the names of its exports."""

        def declaration(match: re.Match[str]) -> str:
            names, relative = match.groups()
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(module), relative))
            if imported not in variables:
                add(imported, (*importers, module))
            pattern = names and names.removeprefix("* as ").replace(" as ", ":")
            return f"const {pattern} = {variables[imported]};" if pattern else ""

        if module in importers:
            raise CannotBundle(f"These imports form a cycle: {', '.join(importers)}")
        source = _IMPORT.sub(declaration, _without_comments(read(module), JavascriptLexer))
        exports, source = _EXPORT.findall(source), _EXPORT.sub("", source).replace(_NO_EXPORT, "")
        _refuse(_OTHER_LINK, source, module)
        variable = variables[module] = f"module${len(variables)}"
        fields = ",".join(f"default:{each}" if default else each for default, each in exports)
        # A service worker runs several bundles in one scope, where `let` could not be repeated.
        parts.append(f"var {variable};{{\n{source}\n;{variable}={{{fields}}}}}")
        return ["default" if default else each for default, each in exports]

    for each in add(name, ()):
        parts.append(f"const ${each}={variables[name]}.{each};export{{${each} as {each}}};")
    return "\n".join(parts)


def bundle_styles(name: str, read: Reader) -> str:
    """Return a style sheet with each `@import` replaced by the sheet that it names."""
    source = _without_comments(read(name), CssLexer)
    folder = posixpath.dirname(name)
    source = _CSS_IMPORT.sub(lambda m: bundle_styles(posixpath.join(folder, m[1]), read), source)
    _refuse(_OTHER_CSS_IMPORT, source, name)
    return source


@lru_cache(maxsize=128)
def _without_comments(source: str, lexer: type[Lexer]) -> str:
    """Remove comments, indentation, blank lines and the space after a comma.

    Other line breaks stay, because some end a statement.
    """
    output: list[str] = []
    gap, needs_gap = "", False
    for kind, text in lexer().get_tokens(source):
        if kind in (Comment, Comment.Single, Comment.Multiline, Whitespace):
            gap = "\n" if "\n" in gap + text else " "
        elif text:
            output += [gap if needs_gap else "", text]
            gap, needs_gap = "", (kind, text) != (Punctuation, ",")
    return "".join(output)


def _refuse(pattern: re.Pattern[str], source: str, name: str) -> None:
    if match := pattern.search(source):
        raise CannotBundle(f"{name} cannot be bundled, because of this line: {match[0]}")
