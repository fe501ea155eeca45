from django.urls import path

from acesup_site.accounts import api

urlpatterns = [
    path("players/", api.PlayersView.as_view(), name="api-players"),
    path("tokens/", api.TokensView.as_view(), name="api-tokens"),
    path("tokens/current/", api.CurrentTokenView.as_view(), name="api-current-token"),
    path("guests/", api.GuestsView.as_view(), name="api-guests"),
]
