from django.urls import include, path

from leaderboards.views import boards, days, leagues, profiles

urlpatterns = [
    path("", include("leaderboards.seasons.urls")),
    path("leaderboard/", boards.board, name="board"),
    path("leaderboard/<str:period>/", boards.board, name="board"),
    path("leaderboard/<str:period>/board.csv", boards.board_csv, name="board-csv"),
    path("leaderboard/<str:period>/embed/", boards.embed, name="embed"),
    path("shared/<slug:code>/<str:period>/", boards.embed, name="shared-board"),
    path("days/<str:day>/", days.day, name="day"),
    path("friends/", leagues.friends, name="friends"),
    path("leagues/", leagues.my_leagues, name="leagues"),
    path("leagues/join/<slug:code>/", leagues.join, name="join-league"),
    path("leagues/<uuid:id>/<str:period>/board.csv", boards.board_csv, name="league-csv"),
    path("stats/", profiles.my_profile, name="my-profile"),
    path("players/<str:username>/", profiles.profile, name="profile"),
]
