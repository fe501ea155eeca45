"""Each works for a moment and then queues again, so that the site's own tasks wait little."""

from celery import shared_task

from leaderboards.seasons import deals, services, webhooks

_SECONDS_A_TURN = 3


@shared_task
def make_sealed_deals() -> None:
    if deals.make_coming_deals(_SECONDS_A_TURN):
        make_sealed_deals.delay()


@shared_task
def settle_seasons() -> None:
    services.finish_due_seasons()
    webhooks.announce_settled_days()


@shared_task
def send_posts() -> None:
    if webhooks.send_owed_posts(_SECONDS_A_TURN):
        send_posts.delay()
