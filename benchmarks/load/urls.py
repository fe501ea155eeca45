from django.db import transaction
from django.urls import path
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from acesup_site import urls
from common.players.models import Player


class BaselineView(APIView):
    """The least that a save could be: authenticate, and make one locked update."""

    def put(self, request: Request) -> Response:
        with transaction.atomic():
            player = Player.objects.select_for_update().get(pk=request.user.pk or 0)
            player.last_login = timezone.now()
            player.save(update_fields=["last_login"])
        return Response({})


urlpatterns = [path("api/v1/baseline/", BaselineView.as_view()), *urls.urlpatterns]
