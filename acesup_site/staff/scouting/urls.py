from django.urls import path

from acesup_site.staff.scouting import views

urlpatterns = [
    path("leagues/<uuid:id>/scouting/", views.in_a_league, name="league-scouting"),
    path("scouting/", views.on_the_site, name="scouting"),
]
