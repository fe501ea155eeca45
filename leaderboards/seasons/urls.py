from django.urls import include, path

from leaderboards.seasons import api
from leaderboards.seasons.views import days, organising, playing, standings

_api = [
    path("leagues/<uuid:id>/seasons/", api.SeasonsView.as_view(), name="api-seasons"),
    path("seasons/<uuid:id>/", api.SeasonView.as_view(), name="api-season"),
    path("seasons/<uuid:id>/players/", api.PlayersView.as_view(), name="api-season-players"),
    path("seasons/<uuid:id>/standings/", api.StandingsView.as_view(), name="api-standings"),
    path("seasons/<uuid:id>/deals/<str:day>/", api.DealView.as_view(), name="api-season-deal"),
    path(
        "seasons/<uuid:id>/deals/<str:day>/games/", api.GamesView.as_view(), name="api-season-games"
    ),
]

urlpatterns = [
    path("api/v1/", include(_api)),
    path("leagues/<uuid:id>/seasons/", standings.history, name="seasons"),
    path("leagues/<uuid:id>/seasons/new/", organising.new_season, name="new-season"),
    path("leagues/<uuid:id>/chat/", organising.chat, name="league-chat"),
    path("seasons/<uuid:id>/", standings.standings, name="season"),
    path("seasons/<uuid:id>/change/", organising.change_season, name="change-season"),
    path("seasons/<uuid:id>/standings.csv", standings.download, name="season-csv"),
    path("seasons/<uuid:id>/days/<str:day>/", days.day, name="season-day"),
    path("seasons/<uuid:id>/deals/<str:day>/", playing.table, name="season-deal"),
    path("seasons/<uuid:id>/deals/<str:day>/solution/", playing.solution, name="season-solution"),
]
