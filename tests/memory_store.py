from fortyfives_rules.storage.store import ChangedError


class MemoryStore:
    """A `Store` with no disk. Setting its `text` is as someone else's edit."""

    name = "memory"
    is_read_only = False

    def __init__(self, text: str = "") -> None:
        self.text, self._known = text, ""
        self.copies: list[str] = []

    @property
    def is_changed(self) -> bool:
        return self.text != self._known

    @property
    def exists(self) -> bool:
        return bool(self.text)

    def load(self) -> str:
        self._known = self.text
        return self.text

    def save(self, text: str) -> None:
        if self.is_changed:
            raise ChangedError("it has been changed by another program")
        self.text = self._known = text

    def save_keeping_copy(self, text: str) -> str:
        old = self.text
        self.save(text)
        self.copies.append(old)
        return f"copy {len(self.copies)}"

    def close(self) -> None:
        pass
