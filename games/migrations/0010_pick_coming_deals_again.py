"""Deals that were made ahead are ordered again, since they were picked without a proof."""

from django.db import migrations
from django.utils import timezone


def order_coming_deals_again(apps, schema_editor):
    orders = apps.get_model("games", "DealOrder").objects
    deals = apps.get_model("games", "Deal").objects
    # A deal with a game has opened, whatever this machine's clock says.
    coming = deals.filter(opens_at__gt=timezone.now(), games__isnull=True)
    for series, date, opens_at in coming.values_list("series", "date", "opens_at"):
        orders.get_or_create(series_id=series, date=date, defaults={"needed_at": opens_at})
    coming.delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0009_close_calls")]

    operations = [migrations.RunPython(order_coming_deals_again, migrations.RunPython.noop)]
