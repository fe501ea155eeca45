from django.urls import path

from acesup_site.pages.about import views

urlpatterns = [
    path("privacy/", views.privacy, name="privacy"),
    path("about/", views.about, name="about"),
    path("robots.txt", views.robots, name="robots"),
]
