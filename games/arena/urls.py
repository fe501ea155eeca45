from django.urls import include, path

from games.arena import api, views

_api = [
    path("", api.ArenaView.as_view(), name="api-arena"),
    path("runs/", api.RunsView.as_view(), name="api-runs"),
    path("runs/<uuid:id>/", api.RunView.as_view(), name="api-run"),
    path("runs/<uuid:id>/rounds/<int:round>/", api.RoundView.as_view(), name="api-round"),
]

urlpatterns = [
    path("api/v1/arena/", include(_api)),
    path("arena/", views.board, name="arena"),
    path("arena/runs/<uuid:id>/", views.run, name="arena-run"),
    path("arena/runs/<uuid:id>/mistakes/<int:number>/", views.mistake, name="arena-mistake"),
]
