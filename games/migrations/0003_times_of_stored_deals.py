from datetime import UTC, datetime, time, timedelta

from django.db import migrations


def fill(apps, schema_editor):
    """Release 1.0 had one series, whose day was the UTC date."""
    deal_model = apps.get_model("games", "Deal")
    if not (deals := list(deal_model.objects.all())):
        return
    series = apps.get_model("games", "Series").objects.create(id="daily")
    for deal in deals:
        deal.series = series
        deal.opens_at = datetime.combine(deal.date, time(), UTC)
        deal.closes_at = deal.opens_at + timedelta(days=1)
        deal.settles_at = deal.closes_at + timedelta(minutes=30)
    deal_model.objects.bulk_update(deals, ["series", "opens_at", "closes_at", "settles_at"], 100)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_series")]

    operations = [migrations.RunPython(fill)]
