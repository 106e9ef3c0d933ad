"""What all the pages share, on a server or on one phone."""

from contextlib import AsyncExitStack
from functools import cached_property
from pathlib import Path

from .catalog import RulesetCatalog
from .table.registry import TableRegistry


class Site:
    """The site of one phone, to which nobody else can come. A server's adds its keys."""

    is_one_phone = True

    def __init__(self, catalog: RulesetCatalog, folder: Path, address: str = "") -> None:
        self.catalog, self.folder, self._address = catalog, folder, address
        self.closing = AsyncExitStack()  # What must be let go of when it stops.

    @cached_property
    def tables(self) -> TableRegistry:
        registry = TableRegistry(self.folder / "tables")
        self.closing.push_async_callback(registry.close)
        return registry

    @property
    def first_page(self) -> str:
        """The first page's whole address, with no key in it."""
        return self._address

    @property
    def guest_key(self) -> str:
        return ""

    def guest_links(self, path: str = "/") -> list[str]:
        return []

    def pass_to(self, what: str) -> str:
        """A secret for a link to one thing, such as a pad."""
        return ""

    def is_pass_to(self, what: str, given: str) -> bool:
        return False
