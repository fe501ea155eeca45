from django.urls import path

from leaderboards.api import views

urlpatterns = [
    path("leaderboards/<str:period>/", views.BoardView.as_view(), name="api-board"),
    path("leagues/", views.LeaguesView.as_view(), name="api-leagues"),
    path("leagues/<uuid:id>/", views.LeagueView.as_view(), name="api-league"),
    path(
        "leagues/<uuid:id>/leaderboards/<str:period>/",
        views.LeagueBoardView.as_view(),
        name="api-league-board",
    ),
    path("leagues/<uuid:id>/share/", views.SharingView.as_view(), name="api-league-share"),
    path("shared/<slug:code>/<str:period>/", views.SharedBoardView.as_view(), name="api-shared"),
    path("invitations/<slug:code>/", views.InvitationView.as_view(), name="api-invitation"),
    path("me/", views.MeView.as_view(), name="api-me"),
    path("players/<str:username>/", views.ProfileView.as_view(), name="api-profile"),
]
