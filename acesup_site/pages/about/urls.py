from django.urls import path
from django.views.generic import TemplateView

from acesup_site.pages.about import crawlers, views

_developers = TemplateView.as_view(template_name="site/pages/about/developers.html")

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("about/", views.about, name="about"),
    path("developers/", _developers, name="developers"),
    path("robots.txt", crawlers.robots, name="robots"),
    path("sitemap.xml", crawlers.sitemap, name="sitemap"),
]
