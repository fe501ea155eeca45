"""The seasons' recurring tasks. Each takes a short turn, and queues itself if more is owed."""

from celery import shared_task

from common.jobs.jobs import keep_working
from leaderboards.seasons.services import deals, finishing, posts


@shared_task
def make_sealed_deals(until: float | None = None) -> None:
    keep_working(make_sealed_deals, [deals.order_sealed_deals], until)


@shared_task
def settle_seasons(until: float | None = None) -> None:
    keep_working(settle_seasons, [finishing.settle_seasons], until)


@shared_task
def send_posts(until: float | None = None) -> None:
    keep_working(send_posts, [posts.send_posts], until)
