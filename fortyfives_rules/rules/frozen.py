"""Frozen dataclasses that are quick to make."""

from dataclasses import fields
from typing import Any, TypeVar

T = TypeVar("T")


def quick(cls: type[T]) -> type[T]:
    """Give a frozen, slotted dataclass with no defaults an `__init__` that is twice as fast.

    The standard one looks each field up by name, and a hand makes over fifty of them.
    """
    names = [field.name for field in fields(cls)]  # type: ignore[arg-type]
    scope: dict[str, Any] = {f"set_{name}": getattr(cls, name).__set__ for name in names}
    body = "; ".join(f"set_{name}(self, {name})" for name in names)
    exec(f"def __init__(self, {', '.join(names)}): {body}", scope)
    cls.__init__ = scope["__init__"]  # type: ignore[method-assign]
    return cls
