from contextlib import AsyncExitStack, suppress

from .addresses import Addresses
from .catalog import RulesetCatalog
from .keys import Keys
from .stored import lock_server_folder, server_folder


class Site:
    """What all the pages of one server share."""

    def __init__(self, addresses: Addresses, catalog: RulesetCatalog) -> None:
        self.addresses, self.catalog = addresses, catalog
        self.folder = server_folder(addresses.port)
        self.closing = AsyncExitStack()  # What must be let go of when the server stops.
        with suppress(OSError):  # A disk that is full is no reason not to play.
            self.closing.callback(lock_server_folder(addresses.port).release)
        self.keys = Keys(self.folder / "keys.toml")

    @property
    def cookie(self) -> str:
        """Its name. Browsers share cookies between the ports of one machine."""
        return f"fortyfives-{self.addresses.port}"

    def host_link(self) -> str:
        return f"{self.addresses.for_host()}/?key={self.keys.host}"

    def guest_links(self, path: str = "/") -> list[str]:
        return [f"{each}{path}?key={self.keys.guest}" for each in self.addresses.for_guests()]
