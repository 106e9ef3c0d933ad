"""Views, events and actions as plain data, for `json.dumps`."""

import dataclasses
import re
from typing import Any

from ..cards import Card
from ..rules.bidding import Contract
from ..rules.settling import HandScore
from .actions import Action, Discards
from .events import Event
from .view import View

# Only what is public.
_FIELDS = {
    View: "seat side phase turn dealer hand_number scores sets hand bidder contract trump turned "
    "demoted leader led trick tricks called partner pool kiddie events",
    Contract: "name needs if_made if_set only_over draw blind",
    HandScore: "scores winner made taken sets pool counts_as",
}


def to_json(thing: View | Event | Action) -> dict[str, Any]:
    """Dictionaries, lists, text and numbers, ready for `json.dumps`."""
    if not isinstance(thing, View | Event | Action):
        raise TypeError(f"to_json takes a view, an event or an action, not {type(thing).__name__}")
    table: dict[str, Any] = _plain(thing)
    return table | _choices(thing) if isinstance(thing, View) else table


def _choices(view: View) -> dict[str, Any]:
    actions = view.legal_actions()
    if not isinstance(actions, Discards):
        return {"legal_actions": _plain(tuple(actions)), "discard": None}
    cards = {"cards": _plain(actions.may_go), "must_go": _plain(actions.must_go)}
    return {
        "legal_actions": [],
        "discard": cards | {"fewest": actions.fewest, "most": actions.most},
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    if type(value) in _FIELDS:
        return {name: _plain(getattr(value, name)) for name in _FIELDS[type(value)].split()}
    if not dataclasses.is_dataclass(value):
        return value
    table = {"type": re.sub(r"\B(?=[A-Z])", "_", type(value).__name__).lower()}
    table |= {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    return table if isinstance(value, Event) else table | {"text": str(value)}
