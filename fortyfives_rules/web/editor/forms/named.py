"""House rules, customs and special bids, each built from menus."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ....config.schema.outline import ANY_NAME, SETTINGS, Entry
from ....editor import named_rules, wishes
from ....editor.draft import Draft, nested, value_at
from ....editor.edits import Edit, Item
from ....editor.labels import label
from ....errors import UnreadableError
from ..controls import Box, Control, Option
from ..fields import ASKED, Field, Sent, SettingField
from ..rows import link_to, noun
from .form import Form, Group, form_title, item_in, no_such_rule

_USUAL_TERMS = ("needs", "if_made", "if_set")
_GROUPS = {
    "when": ("When all of this is so for a side…", "Add a condition"),
    "then": ("…this happens to that side", "Add what happens"),
    "penalty": ("A penalty, if there is one", "Add a penalty"),
}


def as_custom(draft: Draft, sent: Sent) -> Form:
    text = SettingField(SETTINGS[f"customs.{ANY_NAME}.text"], sent.get("said", ""), sent)
    assert text.entry.setting is not None
    return Form(
        "A new custom",
        [Group([text])],
        lambda: Edit(wishes.as_custom(draft, text.value)),
        "Add this custom",
        text.entry.setting.meaning,
    )


def named(draft: Draft, sent: Sent) -> Form:
    item = item_in(sent)
    if item.entry.setting:
        raise no_such_rule()
    rule = named_rules.as_written(draft, item) if item.name else {}
    is_bid, depth = named_rules.is_a_bid(item), len(item.entry.path)
    groups = [*_groups(draft, item, rule, sent)]
    parts = [field for group in groups for field in group.fields if isinstance(field, SettingField)]
    question = "What is the bid called?" if is_bid else "A name for it, if you like"
    name = Field("called", question, Control(boxes=[Box("text", "")]), item.name, sent)
    if not (is_bid and item.name):
        groups.insert(0 if is_bid else len(groups), Group([name]))

    def edit() -> Edit:
        table = nested({field.entry.path[depth:]: field.value for field in parts})
        if is_bid:
            return named_rules.bid_written(draft, item, item.name or name.value, table)
        if "then" in item.entry.children and "then" not in table:
            raise UnreadableError("add what happens")
        if table.get("text") == "":
            raise UnreadableError("write the custom in your own words")
        return named_rules.rule_written(draft, item, name.value, table)

    out = Option("Take it out", link_to(item, "take-out")) if item.name else None
    verb = "Use this" if item.name else f"Add this {noun(item.entry).split()[-1]}"
    return Form(form_title(draft, item), groups, edit, verb, other_way=out)


def _groups(draft: Draft, item: Item, rule: dict[str, Any], sent: Sent) -> Iterator[Group]:
    """A rule's own settings, and then each of its tables, from which settings are picked."""
    group = partial(_group, draft, item, rule, sent)
    own = [entry for entry in item.entry.children.values() if entry.setting]
    if named_rules.is_a_bid(item):
        inherited = named_rules.handed_down(draft, item) if item.name else {}
        first = [entry for entry in own if entry.path[-1:] in inherited]
        usual = [] if item.name else [entry for entry in own if entry.path[-1] in _USUAL_TERMS]
        yield group(own, first, usual)._replace(invitation="Add another term")
        return
    own = [entry for entry in own if item.name or entry.path[-1:] != named_rules.ENABLED]
    yield group(own, own, [])
    for key, table in item.entry.children.items():
        if not table.setting:
            heading, invitation = _GROUPS.get(key, (label(table), "Add one"))
            picked = group([*table.children.values()], [], [])
            yield picked._replace(heading=heading, invitation=invitation)


def _group(
    draft: Draft,
    item: Item,
    rule: dict[str, Any],
    sent: Sent,
    entries: Sequence[Entry],
    required: Sequence[Entry],
    usual: Sequence[Entry],
) -> Group:
    fields, spare = [], []
    for entry in entries:
        assert entry.setting is not None
        value = value_at(rule, entry.path[len(item.entry.path) :])
        is_there = entry.key in sent.getlist(ASKED)
        is_there |= ASKED not in sent and (value is not None or entry in usual)
        is_there = (is_there or sent.get("add") == entry.key) and sent.get("drop") != entry.key
        if is_there or entry in required:
            if value is None:
                value = (entry.default or "") if entry in required else entry.setting.example
            fields.append(field := SettingField(entry, value, sent, draft.rules.model.auction.bids))
            field.is_optional = entry not in required
        elif wishes.can_apply(draft, entry):
            spare.append(Option(label(entry), entry.key))
    return Group(fields, spare=spare)


def take_out(draft: Draft, sent: Sent) -> Form:
    item = item_in(sent)
    if not item.name or item.entry.setting:
        raise no_such_rule()
    return Form(
        form_title(draft, item), [], lambda: named_rules.taking_out(draft, item), "Take it out"
    )
