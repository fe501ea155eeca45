import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("seasons", "0001_initial"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="season",
            name="one_season_at_a_time",
        ),
        migrations.AddField(
            model_name="entrant",
            name="cleared",
            field=models.TextField(default="", help_text="A character a day, from the first day."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="days",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="Days with a result that stands."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="days_measured",
            field=models.PositiveSmallIntegerField(default=0, help_text="Days with a value."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_champion",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_final",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_shown",
            field=models.BooleanField(
                default=False, help_text="They have a line in the standings."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_withdrawn",
            field=models.BooleanField(default=False, help_text="They left, or cannot be ranked."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="score",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="skill",
            field=models.TextField(default="", help_text="A character a day, from the first day."),
        ),
        migrations.AddField(
            model_name="entrant",
            name="uncounted",
            field=models.JSONField(default=dict, help_text="Days voided, or only opened."),
        ),
        migrations.AddField(
            model_name="post",
            name="is_test",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="post",
            name="text",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="season",
            name="deals_due_at",
            field=models.DateTimeField(
                db_index=True,
                help_text="When a worker should order its next sealed deal.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="planned_last_day",
            field=models.DateField(help_text="Kept when it is ended early.", null=True),
        ),
        migrations.AddField(
            model_name="season",
            name="settle_due_at",
            field=models.DateTimeField(
                db_index=True, help_text="When a worker should next post or finish it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="webhook",
            name="is_unconfirmed",
            field=models.BooleanField(default=False, help_text="The last post got no answer."),
        ),
        migrations.AddField(
            model_name="webhook",
            name="tested_at",
            field=models.DateTimeField(help_text="When a test was last asked for.", null=True),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="has_left",
            field=models.BooleanField(default=False, help_text="They left before it was over."),
        ),
        migrations.AlterField(
            model_name="entrantday",
            name="entrant",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notes",
                to="seasons.entrant",
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="announced_through",
            field=models.DateField(help_text="The last day posted or passed over.", null=True),
        ),
        migrations.AlterField(
            model_name="season",
            name="best",
            field=models.PositiveSmallIntegerField(
                help_text="The best days, as planned.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="finished_at",
            field=models.DateTimeField(help_text="When the standings became final.", null=True),
        ),
        migrations.AlterField(
            model_name="season",
            name="measure",
            field=models.CharField(help_text="The `season_name` of a measure.", max_length=10),
        ),
        migrations.AlterField(
            model_name="season",
            name="weekdays",
            field=models.JSONField(help_text="The weekdays that count; 1 is Monday."),
        ),
        migrations.AlterField(
            model_name="webhook",
            name="problem",
            field=models.CharField(
                blank=True, help_text="How the last try failed.", max_length=200
            ),
        ),
    ]
