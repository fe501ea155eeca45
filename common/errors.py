"""Errors that services and selectors raise. The site turns each into a page or an API error."""


class NotFound(Exception):
    """There is no such thing, or none that the viewer may know of.

    The message is shown to the viewer, so it must read the same in both cases. With `sign_in`, the
    page suggests that signing in might find it.
    """

    def __init__(self, detail: str, *, sign_in: bool = False) -> None:
        super().__init__(detail)
        self.sign_in = sign_in


class Forbidden(Exception):
    """The viewer knows of the thing, and may not do this to it. The message is shown to them."""


class NotYet(Exception):
    """What the request needs is still being made, so the request is to be run again shortly.

    A page shows the message and reloads by itself. An API client is kept waiting, without a thread.
    Raise it only before the request has changed anything that it could not safely change twice.
    """
