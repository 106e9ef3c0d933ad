from typing import NamedTuple


class Topic(NamedTuple):
    """One paragraph of the rules sheet.

    Its `id` is a fixed word, such as `all-pass`; or for something that a rules file names, it is
    `house_rules.NAME`, `customs.NAME` or `contracts.NAME`, and `name` is that name as spelt.
    """

    id: str
    label: str
    text: str
    name: str = ""

    @property
    def table(self) -> str:
        """The table of a rules file in which it is named, if it is."""
        return self.id.partition(".")[0] if self.name else ""

    @property
    def title(self) -> str:
        """A label that needs no heading above it."""
        kind = {"house_rules": "House rule ", "customs": "Custom "}.get(self.table, "")
        return kind + self.label
