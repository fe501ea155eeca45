from django.apps import AppConfig
from django.contrib.admin import apps as admin


class AccountsConfig(AppConfig):
    name = "acesup_site.accounts"
    # The label "accounts" belongs to common.players, which has the models.
    label = "signing_in"


class AdminConfig(admin.AdminConfig):
    """Installs Django's admin with our `AdminSite`."""

    default = False
    default_site = "acesup_site.accounts.admin_site.AdminSite"
