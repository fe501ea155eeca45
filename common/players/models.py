import json
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from common.players import names
from common.players.words import MOST_WORDS, key_of

_MOST_DEVICES_LISTED = 20


class PlayerManager(BaseUserManager["Player"]):
    def named(self, username: str) -> "Player | None":
        """Return the player who has this name, in any letter case, or None.

        If several names match, the one whose spelling is closest wins.
        """
        if not names.is_storable(username):
            return None
        exact = Q(username=names.tidy(username))
        alike = self.filter(exact | Q(name_key=_key_of(username))).order_by("pk")
        for key in (names.tidy, names.casefolded, names.caseless_key):
            for player in alike:
                if key(str(player)) == key(username):
                    return player
        return None

    def signing_in_as(self, username: str) -> "Player | None":
        """Return the player who signs in with this name, or None.

        A name that the operator has reset signs its player in until they choose another, since
        they may not know the one that they were given.
        """
        if not names.is_storable(username):
            return None
        return self.named(username) or self.filter(former_name_key=_key_of(username)).first()

    def with_name_containing(self, part: str) -> models.QuerySet["Player"]:
        """Return the players whose name holds `part`, in any case and with either apostrophe."""
        key = _key_of(part) if names.is_storable(part) else ""
        return self.filter(name_key__contains=key) if key else self.none()

    def get_by_natural_key(self, username: str | None) -> "Player":
        if player := self.signing_in_as(username or ""):
            return player
        raise self.model.DoesNotExist

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=username, **fields)
        player.set_password(password)
        player.clean()
        player.save()
        return player

    def create_superuser(
        self, username: str, password: str | None = None, **fields: Any
    ) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who has made a move. A guest is a player who has not chosen a name."""

    username = models.CharField(_("name"), max_length=names.LONGEST_NAME, unique=True, null=True)
    # `name_key` and `shape_key` come from `names.lookalike_keys`.
    name_key = models.TextField(null=True, editable=False)
    # Normally 0. When an upgrade gives two existing names the same key, the player whose key
    # changed gets their id here, so that both keep their names under the unique constraint.
    namesake = models.BigIntegerField(default=0, db_default=0, editable=False)
    shape_key = models.TextField(unique=True, null=True, editable=False)
    # The `name_key` of a name that the operator has reset, until the player chooses a new one.
    former_name_key = models.TextField(null=True, editable=False)
    # Where reset mail goes. An address that staff entered, or an earlier release, is unconfirmed.
    email = models.EmailField(_("email"), blank=True)
    is_email_confirmed = models.BooleanField(default=False, db_default=False, editable=False)
    # An address that the player has typed. It replaces `email` once a mail to it is confirmed.
    new_email = models.EmailField(blank=True, db_default="", editable=False)
    is_bot = models.BooleanField("bot", default=False)
    is_hidden = models.BooleanField("hidden", default=False, help_text="Kept off every board.")
    is_active = models.BooleanField("active", default=True, help_text="May sign in.")
    is_staff = models.BooleanField("staff", default=False, help_text="May use this admin site.")
    date_joined = models.DateTimeField(default=timezone.now)
    # Set on an account that is closed for good, and whose rows a worker has still to delete.
    removed_at = models.DateTimeField(null=True, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name_key", "namesake"], name="one_name")]
        indexes = [
            models.Index(fields=["date_joined"], condition=Q(username=None), name="guests_by_age"),
            models.Index(
                fields=["date_joined"], condition=Q(username__isnull=False), name="players_by_age"
            ),
            models.Index(
                fields=["former_name_key"],
                condition=Q(former_name_key__isnull=False),
                name="reset_names",
            ),
            models.Index(
                fields=["removed_at"], condition=Q(removed_at__isnull=False), name="removals_owed"
            ),
            models.Index(fields=["email"], condition=~Q(email=""), name="players_with_email"),
        ]

    def __str__(self) -> str:
        return self.username or gettext("Guest")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not kwargs.get("update_fields") and self._has_new_name():
            self.name_key, self.shape_key = names.lookalike_keys(str(self.username))
            self.namesake = 0
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if self.username is None or not self._has_new_name():
            return
        self.username = names.tidy(self.username)
        try:
            names.validate_name(self.username)
        except ValidationError as error:
            raise ValidationError({"username": error}) from error
        name_key, shape_key = names.lookalike_keys(self.username)
        twins = Player.objects.filter(
            Q(name_key=name_key) | Q(shape_key=shape_key) | Q(former_name_key=name_key)
        )
        if twins.exclude(pk=self.pk).exists():
            raise name_taken()

    def _has_new_name(self) -> bool:
        stored = Player.objects.filter(pk=self.pk).values_list("username", flat=True)
        return self.username is not None and (self.pk is None or self.username not in stored)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def is_listed(self) -> bool:
        """Whether the player is shown on the boards."""
        return not self.is_guest and not self.is_hidden

    @property
    def needs_new_name(self) -> bool:
        """Whether the operator has reset the player's name, and they have chosen none since."""
        return self.former_name_key is not None

    def devices(self) -> list["Session"]:
        """Return the sessions of the browsers that the player has used most recently."""
        sessions = self.sessions.filter(expire_date__gt=timezone.now())
        return list(sessions.order_by("-expire_date")[:_MOST_DEVICES_LISTED])

    def get_session_auth_hash(self) -> str:
        """Return what ties a session to the password, if there is one, without `SECRET_KEY`."""
        has_password = self.password and self.has_usable_password()
        return sha256(self.password.encode()).hexdigest() if has_password else ""


class Session(models.Model):
    """One browser's session, which `sessions.SessionStore` reads and writes."""

    # The SHA-256 of the key in the browser's cookie. The key itself is never stored.
    digest = models.CharField(max_length=64, primary_key=True)
    session_data = models.TextField()
    expire_date = models.DateTimeField(db_index=True)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="sessions")
    device = models.CharField(max_length=50, blank=True, help_text="The browser and its system.")

    def get_decoded(self) -> dict[str, Any]:
        return dict(json.loads(self.session_data))

    @property
    def last_used_at(self) -> datetime:
        """When the session was last saved, which happens once on each day that it is used."""
        return self.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)


class DeviceCodeQuerySet(models.QuerySet["DeviceCode"]):
    def usable(self) -> "DeviceCodeQuerySet":
        return self.filter(used_at=None, expires_at__gt=timezone.now())


class DeviceCode(models.Model):
    """A code that signs one more device in: a short one to type, or a long one in a reset link.

    It is kept for a day after it expires, to say why it stopped working.
    """

    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="device_codes")
    expires_at = models.DateTimeField(db_index=True)
    used_at = models.DateTimeField(null=True)

    objects = DeviceCodeQuerySet.as_manager()


class ResetMail(models.Model):
    """A mail that is still to be sent, with a link that resets a password or confirms an address.

    Only the mail that a player asked for last is sent.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    site_url = models.TextField(help_text="Where it was asked for, and so where its link leads.")
    language = models.CharField(max_length=15, blank=True, help_text="Of whoever asked for it.")
    asked_at = models.DateTimeField()
    is_confirmation = models.BooleanField(default=False, db_default=False)


class ListedWord(models.Model):
    """A word that the operator blocks in new names, or allows although the public list has it."""

    word = models.CharField("word or phrase", max_length=100, unique=True)
    is_allowed = models.BooleanField(
        "allowed", default=False, help_text="Tick this to allow a word that the public list blocks."
    )

    class Meta:
        # Its table, migrations and admin page are those of the moderation app, which first held it.
        app_label = "moderation"
        verbose_name = "blocked word"

    def __str__(self) -> str:
        return self.word

    def clean(self) -> None:
        self.word = key_of(self.word)
        if not (1 <= len(self.word.split()) <= MOST_WORDS and len(self.word) <= 100):
            raise ValidationError({"word": f"Give a word, or a phrase of up to {MOST_WORDS}."})


def name_taken() -> ValidationError:
    return ValidationError({"username": gettext("That name, or one that looks like it, is taken.")})


def _key_of(name: str) -> str:
    return names.lookalike_keys(name)[0]
