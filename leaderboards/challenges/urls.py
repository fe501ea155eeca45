from django.urls import path

from leaderboards.challenges import api, views

urlpatterns = [
    path("api/v1/games/<uuid:id>/challenge/", api.ChallengeView.as_view(), name="api-challenge"),
    path("challenge/<slug:code>/", views.challenge, name="challenge"),
]
