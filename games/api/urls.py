from django.urls import path

from games.api import analysis, deals, games

urlpatterns = [
    path("games/<uuid:id>/moves/", games.MovesView.as_view(), name="api-moves"),
    path("games/<uuid:id>/", games.GameView.as_view(), name="api-game"),
    path("games/<uuid:id>/branches/", games.BranchesView.as_view(), name="api-branches"),
    path("games/<uuid:id>/hint/", analysis.HintView.as_view(), name="api-hint"),
    path("games/<uuid:id>/review/", analysis.ReviewView.as_view(), name="api-review"),
    path("games/", games.GamesView.as_view(), name="api-games"),
    path("deals/", deals.DealListView.as_view(), name="api-deals"),
    path("deals/<str:day>/", deals.DealView.as_view(), name="api-deal"),
    path("deals/<str:day>/games/", games.DailyGamesView.as_view(), name="api-deal-games"),
    path("deals/<str:day>/bonus/<int:n>/", deals.BonusDealView.as_view(), name="api-bonus-deal"),
    path(
        "deals/<str:day>/bonus/<int:n>/games/",
        games.BonusGamesView.as_view(),
        name="api-bonus-games",
    ),
    path("check/", games.CheckView.as_view(), name="api-check"),
]
