from django.contrib import admin
from django.urls import path

from acesup_site.staff.moderation import queue, views

urlpatterns = [
    path("players/<str:username>/report/", views.report_player, name="report-player"),
    path("games/<uuid:id>/report/", views.report_game, name="report-game"),
    path("admin/reports/", admin.site.admin_view(queue.queue), name="reports"),
    path("admin/reports/log/", admin.site.admin_view(queue.log), name="moderation-log"),
]
