from django.urls import path

from games.views import archive, logs, practice, replays, reviews, table

urlpatterns = [
    path("deals/<str:day>/solution/", replays.solution, name="solution"),
    path("deals/<str:day>/bonus/<int:n>/solution/", replays.bonus_solution, name="bonus-solution"),
    path("practice/", practice.practice, name="practice"),
    path("practice/<str:rules>/<int:number>/", table.numbered, name="numbered"),
    path("archive/", archive.calendar, name="archive"),
    path("archive/<str:month>/", archive.calendar, name="archive"),
    path("games/", archive.my_games, name="my-games"),
    path("games/<uuid:id>/", replays.game, name="replay"),
    path("games/<uuid:id>/review/", reviews.review, name="review"),
    path("games/<uuid:id>/log.txt", replays.download, name="download"),
    path("logs/", logs.logs, name="logs"),
    path("learn/", table.learn, name="learn"),
    path("how-to-play/", table.how_to_play, name="how"),
]
