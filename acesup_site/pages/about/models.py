from functools import lru_cache

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.safestring import SafeString

_MARKDOWN = "In Markdown. HTML is shown as text."


class SiteText(models.Model):
    """What the operator says on the site's own pages. There is at most one row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    contact = models.EmailField(
        "contact address", blank=True, help_text="Shown on the privacy page, and to hidden players."
    )
    about_title = models.CharField(
        max_length=40, blank=True, help_text="Of the page below, such as Imprint. Empty is About."
    )
    about = models.TextField(
        "About or legal page", max_length=8000, blank=True, help_text=f"At /about/. {_MARKDOWN}"
    )
    privacy = models.TextField(
        "addition to the privacy page", max_length=8000, blank=True, help_text=_MARKDOWN
    )
    announcement = models.TextField(
        max_length=300, blank=True, help_text=f"Shown at the top of every page. {_MARKDOWN}"
    )
    announced_from = models.DateField("announcement's first day", null=True, blank=True)
    announced_until = models.DateField("announcement's last day", null=True, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "site texts"

    def __str__(self) -> str:
        return "Site texts"

    def clean(self) -> None:
        if self.announcement and not self.announced_until:
            raise ValidationError({"announced_until": "Give the last day on which to show it."})
        if (
            self.announced_from
            and self.announced_until
            and self.announced_until < self.announced_from
        ):
            raise ValidationError({"announced_until": "The last day cannot come before the first."})

    @property
    def about_html(self) -> SafeString:
        return _render_markdown(self.about)

    @property
    def privacy_html(self) -> SafeString:
        return _render_markdown(self.privacy)

    @property
    def announcement_html(self) -> SafeString:
        return _render_markdown(self.announcement, inline=True)


@lru_cache(maxsize=8)
def _render_markdown(text: str, *, inline: bool = False) -> SafeString:
    """Render Markdown, with any HTML in it escaped and any link that would run a script refused."""
    # Imported late, so that a site whose operator has written nothing never holds the library.
    from markdown_it import MarkdownIt

    # The content policy would block a picture from another origin.
    markdown = MarkdownIt("js-default").disable("image")
    return SafeString(markdown.renderInline(text) if inline else markdown.render(text))
