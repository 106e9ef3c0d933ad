from ..errors import FortyFivesError


class RefusedError(FortyFivesError):
    """A request that is turned down, with the HTTP status that says how."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.status = status


def hosts_only(what: str) -> RefusedError:
    return RefusedError(f"only the host, who started fortyfives serve, can {what}", 403)
