from django.urls import path

from games.puzzles import api, views

urlpatterns = [
    path("puzzles/", views.stream, name="puzzles"),
    path("puzzles/for/<str:kind>/", views.for_mistake, name="puzzles-for-mistake"),
    path("games/<uuid:id>/practise/", views.mistakes_of_game, name="practise"),
    path("api/v1/puzzles/", api.PuzzlesView.as_view(), name="api-puzzles"),
    path("api/v1/puzzles/attempts/", api.AttemptsView.as_view(), name="api-puzzle-attempts"),
]
