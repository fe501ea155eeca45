from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.utils.translation import gettext_lazy as _

from acesup_site.accounts.selectors import tokens_of
from common.players.models import Player


def _password(
    label: Any, autocomplete: str, help_text: Any = "", **options: Any
) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, strip=False, max_length=1000, widget=widget, help_text=help_text, **options
    )


class NameForm(forms.Form):
    username = forms.CharField(
        label=_("Name"),
        max_length=200,
        help_text=_("Shown on the leaderboards. Up to 30 characters, in any script."),
        widget=forms.TextInput({"autocomplete": "username", "spellcheck": "false"}),
    )


class SignUpForm(NameForm):
    password = _password(
        _("Password (optional)"),
        "new-password",
        _("At least 8 characters. Without one, your account lives in this browser."),
        required=False,
    )


class DeviceCodeForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "one-time-code", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong."),
    }


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = _("At least 8 characters.")
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    """Asks for the old password too, and what to do with the account's other ways in."""

    keep_tokens = forms.BooleanField(
        label=_("Keep my API tokens"),
        required=False,
        help_text=_(
            "Otherwise they are revoked, and your programs stop. Do not keep them if someone else "
            "may know your password."
        ),
    )
    disconnect = forms.BooleanField(
        label=_("Disconnect single sign-on too"),
        required=False,
        help_text=_("Do this if someone else may know your password. You can connect it again."),
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(player, *args, **kwargs)
        if not tokens_of(player).exists():
            del self.fields["keep_tokens"]
        if not player.identities.exists():
            del self.fields["disconnect"]


class ConfirmedForm(forms.Form):
    """Confirms a change that is hard to undo, by asking for the player's password.

    A player who has no password types their name instead, and a guest is asked nothing.
    """

    password = _password(_("Your password"), "current-password")

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.player = player
        if player.is_guest or not player.has_usable_password():
            del self.fields["password"]
            if not player.is_guest:
                self.fields["name"] = forms.CharField(label=_("Type your name to confirm"))

    def clean_name(self) -> None:
        if Player.objects.named(self.cleaned_data["name"]) != self.player:
            raise forms.ValidationError(_("That is not your name."))

    def clean_password(self) -> None:
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmedForm):
    email = forms.EmailField(
        label=_("Email"),
        required=False,
        max_length=254,
        help_text=_(
            "Used only to send you a link that resets your password. Leave it empty to remove it."
        ),
    )
    field_order = ["email", "password"]
