"""Settings, by topic. Everything an operator can change comes from `environment`."""

import django_stubs_ext

from acesup_site.settings.api import *  # noqa: F403
from acesup_site.settings.core import *  # noqa: F403
from acesup_site.settings.database import *  # noqa: F403
from acesup_site.settings.game import *  # noqa: F403
from acesup_site.settings.languages import *  # noqa: F403
from acesup_site.settings.security import *  # noqa: F403
from acesup_site.settings.tasks import *  # noqa: F403

# Lets annotations such as ModelAdmin[Game] stand at run time.
django_stubs_ext.monkeypatch()
