"""The API's reference: the OpenAPI schema, and Swagger UI to read it and try requests."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from common.limits import MINUTE, Limit
from common.policies import rate_limit, thread_pool


@rate_limit("GET", Limit("schema", "requests for the schema", 60, MINUTE, "address"))
@thread_pool("GET", "long work")
class SchemaView(SpectacularAPIView):
    """Serves the schema as JSON, or as YAML if that is asked for. A process builds each once."""

    content_negotiation_class = DefaultContentNegotiation
    renderer_classes = SpectacularAPIView.renderer_classes[::-1]

    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer: Any = request.accepted_renderer
        return HttpResponse(_rendered(renderer.__class__), content_type=renderer.media_type)


@cache
def _rendered(renderer: type[BaseRenderer]) -> Any:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return renderer().render(schema, renderer_context={})


class DocsView(SpectacularSwaggerSplitView):
    """Swagger UI with no inline script or style, so that the site's content policy allows it."""

    url_name = "api-schema"
    template_name = "site/web/api_docs.html"
