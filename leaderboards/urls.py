from django.urls import include, path

from leaderboards.pages import league, result, table
from leaderboards.scouting import views as scouting
from leaderboards.views import boards, days, leagues, profiles

urlpatterns = [
    path("", table.daily, name="today"),
    path("deals/<str:day>/", table.daily, name="deal"),
    path("api/v1/", include("leaderboards.seasons.api")),
    path("", include("leaderboards.seasons.urls")),
    path("", include("leaderboards.arena.urls")),
    path("leaderboard/", boards.board, name="board"),
    path("leaderboard/<str:period>/", boards.board, name="board"),
    path("leaderboard/<str:period>/board.csv", boards.board_csv, name="board-csv"),
    path("days/<str:day>/", days.day, name="day"),
    path("leagues/", leagues.my_leagues, name="leagues"),
    path("leagues/join/<slug:code>/", leagues.join, name="join-league"),
    path("leagues/<uuid:id>/", league.board, name="league"),
    path("leagues/<uuid:id>/members/", league.members, name="league-members"),
    path("leagues/<uuid:id>/scouting/", scouting.in_a_league, name="league-scouting"),
    path("leagues/<uuid:id>/<str:period>/", league.board, name="league"),
    path("leagues/<uuid:id>/<str:period>/board.csv", boards.board_csv, name="league-csv"),
    path("scouting/", scouting.on_the_site, name="scouting"),
    path("stats/", profiles.my_profile, name="my-profile"),
    path("players/<str:username>/", profiles.profile, name="profile"),
    path("games/<uuid:id>/result/", result.result, name="result"),
]
