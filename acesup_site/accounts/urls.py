from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from acesup_site.accounts.views import account
from acesup_site.accounts.views.signing import SignInView, SignUpView, with_mail

_ask_for_reset = auth.PasswordResetView.as_view(
    template_name="accounts/form.html",
    email_template_name="accounts/reset_mail.txt",
    subject_template_name="accounts/reset_subject.txt",
)
_reset_sent = auth.PasswordResetDoneView.as_view(template_name="accounts/reset_sent.html")
_reset = auth.PasswordResetConfirmView.as_view(
    template_name="accounts/reset.html", success_url=reverse_lazy("sign-in")
)

urlpatterns = [
    path("", account.account, name="account"),
    path("sign-up/", SignUpView.as_view(), name="sign-up"),
    path("sign-in/", SignInView.as_view(), name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("password/", account.change_password, name="change-password"),
    path("email/", with_mail(account.change_email), name="change-email"),
    path("tokens/", account.new_token, name="new-token"),
    path("tokens/<slug:start>/revoke/", account.revoke_token, name="revoke-token"),
    path("export/", account.export, name="export"),
    path("delete/", account.delete_account, name="delete-account"),
    path("reset/", with_mail(_ask_for_reset), name="password_reset"),
    path("reset/sent/", with_mail(_reset_sent), name="password_reset_done"),
    path("reset/<uidb64>/<token>/", _reset, name="password_reset_confirm"),
]
