from django.urls import path

from acesup_site.accounts.sso import views

urlpatterns = [
    path("", views.start, name="sso"),
    path("callback/", views.callback, name="sso-callback"),
    path("name/", views.choose_name, name="sso-name"),
    path("connect/", views.connect, name="sso-connect"),
    path("<int:id>/disconnect/", views.disconnect, name="sso-disconnect"),
]
