from django.urls import path

from acesup_site.accounts import api
from acesup_site.accounts.views import account, devices, email, passwords, sign_in, tokens

urlpatterns = [
    path("", account.account, name="account"),
    path("sign-up/", sign_in.SignUpView.as_view(), name="sign-up"),
    path("sign-in/", sign_in.SignInView.as_view(), name="sign-in"),
    path("sign-out/", devices.sign_out, name="sign-out"),
    path("link/", devices.link, name="link-device"),
    path("devices/code/", devices.new_code, name="new-device-code"),
    path("devices/sign-out/", devices.sign_out_device, name="sign-out-device"),
    path("password/", passwords.change_password, name="change-password"),
    path("email/", email.change_email, name="change-email"),
    path("email/<int:id>/<token>/", email.confirm_email, name="confirm-email"),
    path("tokens/", tokens.tokens, name="new-token"),
    path("tokens/<slug:start>/revoke/", tokens.revoke_token, name="revoke-token"),
    path("bot/", tokens.become_bot, name="become-bot"),
    path("export/", account.export, name="export"),
    path("delete/", account.delete_account, name="delete-account"),
    path("reset/", passwords.ask_for_reset, name="password_reset"),
    path("reset/sent/", passwords.reset_sent, name="password_reset_done"),
    path("reset/<uidb64>/<token>/", passwords.reset, name="password_reset_confirm"),
]

api_urlpatterns = [
    path("players/", api.PlayersView.as_view(), name="api-players"),
    path("me/bot/", api.BotView.as_view(), name="api-become-bot"),
    path("me/device-codes/", api.DeviceCodesView.as_view(), name="api-device-codes"),
    path("tokens/", api.TokensView.as_view(), name="api-tokens"),
    path("tokens/current/", api.CurrentTokenView.as_view(), name="api-current-token"),
    path("guests/", api.GuestsView.as_view(), name="api-guests"),
]
