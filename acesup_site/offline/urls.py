from django.urls import path

from acesup_site.offline import views
from acesup_site.offline.catalogue import CatalogueView

urlpatterns = [
    path("catalogue.js", CatalogueView.as_view(), name="catalogue"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("stored-pages.json", views.pages, name="stored-pages"),
]
