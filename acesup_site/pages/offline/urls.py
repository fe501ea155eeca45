from django.urls import path

from acesup_site.pages.offline import views

urlpatterns = [
    path("catalogue.js", views.CatalogueView.as_view(), name="catalogue"),
    path("manifest.webmanifest", views.ManifestView.as_view(), name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("stored-pages.json", views.pages, name="stored-pages"),
]
