"""Store each session under the digest of its key, as plain JSON that needs no `SECRET_KEY`."""

import json
import zlib
from hashlib import sha256

from django.contrib.auth.hashers import is_password_usable
from django.core import signing
from django.db import migrations
from django.utils.crypto import salted_hmac

HASH = "_auth_user_hash"
HASH_SALT = "django.contrib.auth.models.AbstractBaseUser.get_session_auth_hash"
# How a session began was not stored, so none of them may open the admin site.
DROPPED = {"_auth_user_backend", "_password_reset_token", "form", "form_sent_at"}


def read(row):
    """Return a session's data. The signature is not checked, because the key may be another."""
    payload = row.session_data.partition(":")[0]
    try:
        data = signing.b64_decode(payload.removeprefix(".").encode())
        return dict(json.loads(zlib.decompress(data) if payload[0] == "." else data))
    except (ValueError, LookupError, TypeError, zlib.error):
        return {}


def hash_in_force(newest):
    """Return the password's hash as a player's valid sessions hold it, given the newest of them.

    Without the key that signed it, the newest session is taken at its word: one that a change of
    password had ended was never saved again.
    """
    try:
        signing.loads(newest.session_data, salt="django.contrib.sessions.SessionStore")
    except signing.BadSignature:
        return read(newest).get(HASH)
    return salted_hmac(HASH_SALT, newest.player.password, algorithm="sha256").hexdigest()


def hash_keys(apps, editor):
    model = apps.get_model("accounts", "Session")
    keys = list(model.objects.order_by("player", "-expire_date").values_list("pk", flat=True))
    in_force = {}
    for start in range(0, len(keys), 500):
        batch, hashed = model.objects.filter(pk__in=keys[start : start + 500]), []
        for row in batch.select_related("player").order_by("player", "-expire_date"):
            data = {name: value for name, value in read(row).items() if name not in DROPPED}
            if row.player and row.player.password and is_password_usable(row.player.password):
                if row.player_id not in in_force:
                    in_force[row.player_id] = hash_in_force(row)
                if data.get(HASH) != in_force[row.player_id]:
                    continue
                data[HASH] = sha256(row.player.password.encode()).hexdigest()
            elif row.player:
                data[HASH] = ""
            row.pk, row.session_data = sha256(row.pk.encode()).hexdigest(), json.dumps(data)
            hashed.append(row)
        batch.delete()
        model.objects.bulk_create(hashed)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_session_digests")]
    operations = [migrations.RunPython(hash_keys)]
