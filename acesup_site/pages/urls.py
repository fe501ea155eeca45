from django.urls import path

from acesup_site.pages import league, result, table

urlpatterns = [
    path("", table.daily, name="today"),
    path("deals/<str:day>/", table.daily, name="deal"),
    path("deals/<str:day>/bonus/<int:n>/", table.bonus, name="bonus-deal"),
    path("leagues/<uuid:id>/", league.board, name="league"),
    path("leagues/<uuid:id>/members/", league.members, name="league-members"),
    path("leagues/<uuid:id>/<str:period>/", league.board, name="league"),
    path("games/<uuid:id>/result/", result.result, name="result"),
]
