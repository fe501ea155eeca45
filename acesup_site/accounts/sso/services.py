"""Finding, making and moving the connections between players and the sign-on provider."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from acesup_site.accounts.sso.claims import Claims, SignOnError
from acesup_site.accounts.sso.models import Identity
from common.players.models import Player


def identities_at(issuer: str) -> QuerySet[Identity]:
    """Return the connections to a provider, whose address may or may not end in a slash."""
    address = issuer.rstrip("/")
    return Identity.objects.filter(issuer__in=[address, f"{address}/"])


def other_issuers(issuer: str) -> list[str]:
    """Return the addresses, other than `issuer`, under which connections are stored."""
    stored = Identity.objects.values_list("issuer", flat=True).distinct()
    return sorted({each.rstrip("/") for each in stored} - {issuer.rstrip("/")})


def connected_player(claims: Claims) -> Player | None:
    identity = identities_at(claims.issuer).filter(subject=claims.subject).first()
    return identity.player if identity else None


def connect(claims: Claims, player: Player) -> None:
    """Let the person in `claims` sign in as `player`. Doing it twice changes nothing."""
    try:
        Identity.objects.get_or_create(issuer=claims.issuer, subject=claims.subject, player=player)
    except IntegrityError as error:
        raise SignOnError(_("You got an account in another window meanwhile. Sign in.")) from error


@transaction.atomic
def move_identities(old: str, new: str) -> tuple[int, list[tuple[Player, Player]]]:
    """Store the connections to the provider at `old` under its new address.

    Someone who has made a second account since the address changed keeps that one. Returns how
    many connections moved, and the first and second accounts of each such person.
    """
    there = {each.subject: each.player for each in identities_at(new).select_related("player")}
    moved, doubles = 0, []
    for identity in identities_at(old).select_related("player"):
        if identity.subject not in there:
            Identity.objects.filter(pk=identity.pk).update(issuer=new)
            there[identity.subject] = identity.player
            moved += 1
        elif there[identity.subject] == identity.player:
            identity.delete()
        else:
            doubles.append((identity.player, there[identity.subject]))
    return moved, doubles
