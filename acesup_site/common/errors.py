"""What services and selectors raise. The site turns each into a page or an API error."""


class NotFound(Exception):
    """There is no such thing, or none that the viewer may know of. The message is shown to them.

    It must read the same in both cases. `sign_in` says that signing in might find it.
    """

    def __init__(self, detail: str, *, sign_in: bool = False) -> None:
        super().__init__(detail)
        self.sign_in = sign_in


class Forbidden(Exception):
    """The viewer knows of the thing, and may not do this to it. The message is shown to them."""
