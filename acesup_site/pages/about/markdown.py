"""The operator's Markdown as HTML."""

from functools import lru_cache

from django.utils.safestring import SafeString


@lru_cache(maxsize=8)
def render_markdown(text: str, *, inline: bool = False) -> SafeString:
    """Render Markdown, with any HTML in it escaped and any link that would run a script refused."""
    # Imported late, so that a site whose operator has written nothing never holds the library.
    from markdown_it import MarkdownIt

    # The content policy would block a picture from another origin.
    markdown = MarkdownIt("js-default").disable("image")
    return SafeString(markdown.renderInline(text) if inline else markdown.render(text))
