from django.urls import path

from acesup_site.reminders import views

urlpatterns = [
    path("account/reminder/", views.reminder_page, name="reminder"),
    path("account/reminder/subscription/", views.subscription, name="reminder-subscription"),
    path("account/reminder/off/", views.turn_off, name="reminder-off"),
]
