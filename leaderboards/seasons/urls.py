from django.urls import path

from leaderboards.seasons.views import days, organising, playing, standings

urlpatterns = [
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
