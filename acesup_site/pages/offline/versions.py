"""Tells a browser whether what it has stored or is showing comes from the running site."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.signals import setting_changed
from django.dispatch import receiver

from games.selectors.deals import SITE_SERIES


@cache
def site_version() -> str:
    """Return a digest of all that the stored pages are made from. It is alike on every machine."""
    chosen = (settings.ACESUP_SITE_NAME, settings.ACESUP_ACCESS, settings.ACESUP_RULES)
    shown = (*chosen, SITE_SERIES.zone.key)
    digest = sha256(f"{shown} {getattr(staticfiles_storage, 'manifest_hash', '')}".encode())
    templates: Any = settings.TEMPLATES[0]["DIRS"]
    for folders, pattern in ((templates, "*.html"), (settings.LOCALE_PATHS, "*.mo")):
        for file in sorted(file for folder in folders for file in Path(folder).rglob(pattern)):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:12]


@receiver(setting_changed)
def _forget_version(**details: Any) -> None:
    site_version.cache_clear()
