"""Decorators by which a view states its rate limits, its thread pool and who may reach it.

They go on a view function or a view class, and a subclass does not inherit them. They only record:
the site's middleware and its ASGI application do the enforcing.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from common.limits import Limit

AnyView = TypeVar("AnyView", bound=Callable[..., Any])
# GET stands for HEAD too.
Method = Literal["GET", "POST", "PUT", "DELETE"]
Pool = Literal["password", "sign-on", "long work"]


@dataclass
class Policy:
    """What a view has declared. By default it is unlimited, and closed on a private site."""

    limits: dict[str, tuple[Limit, ...]] = field(default_factory=dict)
    pools: dict[str, Pool] = field(default_factory=dict)
    on_private_site: Literal["anyone", "members", "nobody"] = "members"


def policy_of(view: Callable[..., Any]) -> Policy:
    """Return the policy of the view that an address resolves to."""
    owners = (view, getattr(view, "view_class", view))
    return next((vars(each)["policy"] for each in owners if "policy" in vars(each)), Policy())


def rate_limit(method: Method, *limits: Limit) -> Callable[[AnyView], AnyView]:
    """Count the view's requests of one method against each limit, in order."""

    def decorate(view: AnyView) -> AnyView:
        _own_policy(view).limits[method] = limits
        return view

    return decorate


def thread_pool(method: Method, pool: Pool) -> Callable[[AnyView], AnyView]:
    """Answer the view's requests of one method in a pool for slow work, so that play goes on."""

    def decorate(view: AnyView) -> AnyView:
        _own_policy(view).pools[method] = pool
        return view

    return decorate


def open_to_strangers(view: AnyView) -> AnyView:
    """Let anyone reach the view, even on a private site."""
    _own_policy(view).on_private_site = "anyone"
    return view


def public_site_only(view: AnyView) -> AnyView:
    """Refuse even members on a private site, where the view would get round the invitations."""
    _own_policy(view).on_private_site = "nobody"
    return view


def _own_policy(view: Any) -> Policy:
    """Give a view a policy of its own: `functools.wraps` shares that of the view it wraps."""
    old = vars(view).get("policy", Policy())
    view.policy = policy = Policy({**old.limits}, {**old.pools}, old.on_private_site)
    return policy
