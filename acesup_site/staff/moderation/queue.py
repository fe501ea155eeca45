"""The operator's pages: the queue of reports, and the log of what was done about them."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from acesup_site.staff.moderation import selectors, services
from acesup_site.staff.moderation.models import Action, Report
from acesup_site.staff.moderation.selectors import Case
from common.pages import requested_page
from common.players.selectors import player_of
from common.text import is_id

Kind = Action.Kind

_CASES_A_PAGE, _ACTIONS_A_PAGE, _LATEST_ACTIONS = 20, 50, 5
_may_see_reports = permission_required("moderation.view_report", raise_exception=True)


class _ActionForm(forms.Form):
    """An action on the case to which a report belongs."""

    kind = forms.ChoiceField(choices=Kind)
    report = forms.ModelChoiceField(Report.objects.filter(action=None))


@_may_see_reports
def queue(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _act(request)
        return redirect(request.get_full_path())
    page = requested_page(request, selectors.open_case_rows(), _CASES_A_PAGE)
    context = {
        "page": page,
        "cases": [(case, _buttons(request, case)) for case in selectors.cases_of(page)],
        "actions": selectors.logged_actions()[:_LATEST_ACTIONS],
    }
    return render(request, "site/staff/moderation/queue.html", context)


@_may_see_reports
def log(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _undo(request)
        return redirect("reports" if request.POST.get("from_queue") else request.get_full_path())
    actions = requested_page(request, selectors.logged_actions(), _ACTIONS_A_PAGE)
    return render(request, "site/staff/moderation/log.html", {"actions": actions})


def _buttons(request: HttpRequest, case: Case) -> list[tuple[str, str]]:
    """Return the kind and the label of each action that the operator can take on a case."""
    player, game = case.player, case.game
    offered = [
        (Kind.RESET_NAME, "Reset the name", game is None and not player.needs_new_name),
        (Kind.VOID, "Void the game", game is not None and not game.voided),
        (Kind.HIDE, "Hide the player", not player.is_hidden),
        (Kind.DISMISS, "Dismiss", True),
    ]
    return [
        (kind, label)
        for kind, label, applies in offered
        if applies and services.may_act(player_of(request), kind, player)
    ]


def _act(request: HttpRequest) -> None:
    form, action = _ActionForm(request.POST), None
    if form.is_valid():
        kind, report = form.cleaned_data["kind"], form.cleaned_data["report"]
        game = None if kind == Kind.RESET_NAME else report.game
        if kind == Kind.RESET_NAME and request.POST.get("name") != report.player.username:
            messages.info(request, "That player’s name has just changed, so it was not reset.")
            return
        action = services.act(player_of(request), kind, report.player, game)
    if action:
        messages.success(request, f"{action}.")
    else:
        messages.info(request, "That has been dealt with already.")


def _undo(request: HttpRequest) -> None:
    chosen = request.POST.get("undo", "")
    for action in selectors.logged_actions().filter(pk=chosen if is_id(chosen) else 0):
        try:
            is_restored = services.undo(player_of(request), action)
        except ValidationError as error:
            messages.error(request, f"The name cannot be given back. {error.messages[0]}")
        else:
            if is_restored:
                messages.success(request, f"Undone. {action}.")
            else:
                kept = "The name was not given back, because the player has chosen another since."
                messages.warning(request, f"{kept} They may now choose {action.name} again.")
