from django.urls import path
from django.views.i18n import JavaScriptCatalog

from acesup_site.pages.offline import views
from acesup_site.pages.offline.catalogue import CatalogueView

urlpatterns = [
    path("catalogue.js", CatalogueView.as_view(), name="catalogue"),
    # No page loads this any more. It is kept because release 1.1 served it.
    path("translations.js", JavaScriptCatalog.as_view(), name="translations"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("stored-pages.json", views.pages, name="stored-pages"),
]
