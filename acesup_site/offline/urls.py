from django.urls import path

from acesup_site.offline.catalogue import CatalogueView

urlpatterns = [
    path("catalogue.js", CatalogueView.as_view(), name="catalogue"),
]
