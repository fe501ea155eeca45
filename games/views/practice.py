"""The home of practice: graded deals, numbered deals, puzzles and the latest past deals."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from common.players.selectors import viewer_of
from games.days import DAY
from games.engine import RULE_SETS, STANDARD
from games.forms import PracticeForm
from games.models.deal import Difficulty
from games.practice_deals import random_graded_deal
from games.selectors.deals import today
from games.selectors.games import current_game
from games.services.games import random_number
from games.views.archive import calendar_days

_PAST_DAYS_SHOWN = 7


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    """Show the ways to practise, or go to the deal that the query asks for."""
    asked = request.GET if request.GET.keys() & PracticeForm.base_fields else None
    form = PracticeForm(asked, initial={"rules": usual_rules()})
    if not form.is_valid():
        return _page(request, form)
    rules, number = form.cleaned_data["rules"] or usual_rules(), form.cleaned_data["number"]
    if number is None:
        graded = random_graded_deal(form.cleaned_data["difficulty"] or Difficulty.EASY, rules)
        number = graded.number if graded else random_number()
    played = current_game(viewer_of(request), rules, number=number)
    # Without `again`, the table would open on the viewer's last result.
    again = "?again" if played and (played.is_over or played.first_round) else ""
    return redirect(reverse("numbered", args=[rules, number]) + again)


def _page(request: HttpRequest, form: PracticeForm) -> HttpResponse:
    yesterday, usual = today() - DAY, usual_rules()
    past = calendar_days(viewer_of(request), yesterday - (_PAST_DAYS_SHOWN - 1) * DAY, yesterday)
    context = {
        "form": form,
        "grades": [
            (Difficulty.EASY, _("Rules of thumb find the best moves.")),
            (Difficulty.MEDIUM, _("Some choices need thought.")),
            (Difficulty.HARD, _("A best move is hard to see.")),
        ],
        "differs_from_daily": usual != settings.ACESUP_RULES,
        "other_rules": [
            (name, _(rules.label), _(rules.description), _has_graded_deals(name))
            for name, rules in RULE_SETS.items()
            if name != usual
        ],
        "past_days": [each for each in past if each.deal],
    }
    return render(request, "games/practice.html", context)


def usual_rules() -> str:
    """Return the daily deal's rules, unless no graded deals are listed for them."""
    return settings.ACESUP_RULES if _has_graded_deals(settings.ACESUP_RULES) else STANDARD.name


def _has_graded_deals(rules: str) -> bool:
    return random_graded_deal(Difficulty.EASY, rules) is not None
