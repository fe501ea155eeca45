from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from common.api import page_before, request_example, validated
from common.players.selectors import viewer_of
from games.api import examples
from games.api.inputs import DealPageSerializer
from games.api.serializers import DealListSerializer, DealSerializer
from games.selectors.deals import opened_deals
from games.services.deals import opened_bonus_deal, opened_deal

DAY = OpenApiParameter(
    "day",
    str,
    OpenApiParameter.PATH,
    description="YYYY-MM-DD, or today.",
    examples=[request_example("Today", "today")],
)
# Opening or starting a ranked deal cannot be undone, so the API reference does not fill this in.
DAY_TO_PLAY = OpenApiParameter("day", str, OpenApiParameter.PATH, description=DAY.description)
BONUS = OpenApiParameter("n", int, OpenApiParameter.PATH, description="Which bonus deal: 1 to 4.")


class DealListView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        operation_id="deals_list", parameters=[DealPageSerializer], responses=DealListSerializer
    )
    def get(self, request: Request) -> Response:
        """The deals that have opened, newest first."""
        query = validated(DealPageSerializer, request.query_params)
        opened_deal("today")
        deals = opened_deals()
        if "before" in query:
            deals = deals.filter(date__lt=query["before"])
        answer = page_before(request, deals, query["limit"])
        return Response(DealListSerializer(answer, context={"viewer": viewer_of(request)}).data)


class DealView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[DAY], responses=DealSerializer, examples=[examples.OPEN_DEAL])
    def get(self, request: Request, day: str) -> Response:
        """One deal. The future is 404."""
        deal = opened_deal(day)
        return Response(DealSerializer(deal, context={"viewer": viewer_of(request)}).data)


class BonusDealView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[DAY, BONUS], responses=DealSerializer)
    def get(self, request: Request, day: str, n: int) -> Response:
        """A bonus deal. Until its day settles, 403 unless your first try won the deal before it."""
        viewer = viewer_of(request)
        deal = opened_bonus_deal(day, n, viewer)
        return Response(DealSerializer(deal, context={"viewer": viewer}).data)
