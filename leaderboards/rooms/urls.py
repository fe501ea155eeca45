from django.urls import path

from leaderboards.rooms import api, views

urlpatterns = [
    path("rooms/", views.rooms, name="rooms"),
    path("rooms/<str:code>/", views.room, name="room"),
    path("rooms/<str:code>/screen/", views.screen, name="room-screen"),
]

api_urlpatterns = [
    path("rooms/", api.RoomsView.as_view(), name="api-rooms"),
    path("rooms/<str:code>/", api.RoomView.as_view(), name="api-room"),
    path("rooms/<str:code>/players/", api.RoomPlayersView.as_view(), name="api-room-players"),
    path(
        "rooms/<str:code>/players/<int:seat>/", api.RoomPlayerView.as_view(), name="api-room-player"
    ),
    path("rooms/<str:code>/deals/", api.RoomDealsView.as_view(), name="api-room-deals"),
    path(
        "rooms/<str:code>/time-limit/", api.RoomTimeLimitView.as_view(), name="api-room-time-limit"
    ),
    path("rooms/<str:code>/league/", api.RoomLeagueView.as_view(), name="api-room-league"),
]
