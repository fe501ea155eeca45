from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from acesup_site.pages.about import privacy as statements
from acesup_site.pages.about.context import OperatorTexts
from common.policies import open_to_strangers


@open_to_strangers
@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "stored": statements.stored(),
        "in_the_browser": statements.in_the_browser(),
        "recipients": statements.recipients(),
    }
    return render(request, "site/pages/about/privacy.html", context)


@open_to_strangers
@require_safe
def about(request: HttpRequest) -> HttpResponse:
    if not OperatorTexts().texts.about:
        raise Http404
    return render(request, "site/pages/about/about.html")
