import json
import zlib
from datetime import timedelta
from itertools import islice

from django.core.signing import b64_decode
from django.db import migrations
from django.utils import timezone


def owner_of(session_data):
    """Return the id of the player in a session's data, or None.

    The signature is not checked, because a restore runs this before the site's secret is in use.
    Each request still checks it.
    """
    payload = session_data.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return int(
            json.loads(zlib.decompress(data) if payload[0] == "." else data)["_auth_user_id"]
        )
    except (ValueError, LookupError, TypeError, zlib.error):
        return None


def move_sessions(apps, editor):
    """Move Django's sessions to our table, except those whose player has been deleted."""
    old, new = apps.get_model("sessions", "Session"), apps.get_model("accounts", "Session")
    players = apps.get_model("accounts", "Player").objects
    tomorrow, rows = timezone.now() + timedelta(days=1), old.objects.iterator()
    while batch := {row: owner_of(row.session_data) for row in islice(rows, 500)}:
        living = {None, *players.filter(pk__in=batch.values()).values_list("pk", flat=True)}
        new.objects.bulk_create(
            new(
                session_key=row.session_key,
                session_data=row.session_data,
                expire_date=row.expire_date if owner else min(row.expire_date, tomorrow),
                player_id=owner,
            )
            for row, owner in batch.items()
            if owner in living
        )
    old.objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_sessions"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(move_sessions)]
