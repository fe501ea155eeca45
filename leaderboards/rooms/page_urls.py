from django.urls import path

from leaderboards.rooms import views

urlpatterns = [
    path("rooms/", views.rooms, name="rooms"),
    path("rooms/<str:code>/", views.room, name="room"),
    path("rooms/<str:code>/screen/", views.screen, name="room-screen"),
]
