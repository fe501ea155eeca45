from argparse import ArgumentParser
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError

from acesup_site.reminders.audit import audit_reminders
from common.jobs.claims import failed_claims
from games.analysis.skill import audit_skill, measured_games
from games.arena.audit import RUNS_SAMPLED, audit_arena
from games.puzzles.services import audit_puzzles
from games.services.records import audit_games
from leaderboards.awards.services import audit_awards
from leaderboards.challenges.services import audit_challenges
from leaderboards.rooms.audit import audit_rooms
from leaderboards.seasons.audit import audit_seasons
from leaderboards.services.audit import audit_entries, audit_tallies

SKILL_SAMPLE = 500


class Command(BaseCommand):
    help = "Replay every stored log, and check every score, total and rank against the result."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--rebuild", action="store_true", help="mend what differs, and retry failed jobs"
        )
        parser.add_argument(
            "--all-skill",
            action="store_true",
            help=f"measure the skill of every game again, not of {SKILL_SAMPLE} at random",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        sample = None if options["all_skill"] else SKILL_SAMPLE
        if sample and measured_games()[sample:].exists():
            self.stdout.write(f"Checking the skill of {sample} games. --all-skill checks all.")
        if options["rebuild"]:
            failed_claims().delete()
        elif failed := failed_claims().count():
            self.stdout.write(f"Failed jobs: {failed}. --rebuild has them tried again.")
        differences = self._audit(sample, mend=options["rebuild"])
        if differences and options["rebuild"]:
            self.stdout.write(f"Rebuilt after {differences} differences. Checking again.")
            differences = self._audit(sample, mend=False)
        if differences:
            raise CommandError(f"Differences: {differences}. `audit --rebuild` mends derived data.")
        self.stdout.write("Every score and rank matches the logs.")

    def _audit(self, sample: int | None, *, mend: bool) -> int:
        audits: list[Callable[..., Iterable[str]]] = [
            audit_games,
            partial(audit_skill, sample=sample),
            audit_entries,
            audit_tallies,
            audit_awards,
            audit_seasons,
            audit_reminders,
            audit_challenges,
            audit_rooms,
            audit_puzzles,
            partial(audit_arena, sample=sample and RUNS_SAMPLED),
        ]
        differences = 0
        for audit in audits:
            for difference in audit(mend=mend):
                self.stdout.write(difference)
                differences += 1
        return differences
