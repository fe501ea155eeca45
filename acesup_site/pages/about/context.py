"""The operator's texts, for every page."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from acesup_site.pages.about.models import SiteText
from common.queries import prepared
from games.selectors.deals import SITE_SERIES


@prepared
def _stored() -> QuerySet[SiteText]:
    return SiteText.objects.all()


class OperatorTexts:
    """The stored texts, which are read only when a template first asks for one."""

    @cached_property
    def texts(self) -> SiteText:
        return next(iter(_stored()), None) or SiteText()

    @property
    def is_announcing(self) -> bool:
        """Whether there is an announcement for today, in the site's time zone."""
        texts, today = self.texts, timezone.localdate(timezone=SITE_SERIES.zone)
        if not (texts.announcement and texts.announced_until):
            return False
        return (texts.announced_from or today) <= today <= texts.announced_until


def operator(request: HttpRequest) -> dict[str, OperatorTexts]:
    """Give templates the `operator`'s texts. This is a template context processor."""
    return {"operator": OperatorTexts()}
