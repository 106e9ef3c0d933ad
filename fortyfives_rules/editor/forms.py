"""The small forms, each about one rule: what it asks, and the edit that its answers make."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from ..config.lookup.recipes import Blank, Recipe, filled, recipes
from ..config.schema.outline import ANY_NAME, OUTLINE, SETTINGS, Entry
from ..english.rulebook import sections, topics_of
from ..errors import UnreadableError
from ..prompts import Option
from ..terms import FEWEST_PLAYERS, MOST_PLAYERS
from ..words import capital, printable
from . import edits, search
from .answers import read_blank
from .conflicts import Conflict, attempt, short_stocks
from .draft import PLAYERS, TEAMS, Draft, nested, under, value_at
from .edits import ENABLED, Edit, Item
from .examples import example_form, example_out
from .fields import (
    ASKED,
    Control,
    Form,
    Inputs,
    NoSuchRuleError,
    Ticks,
    option,
    read_field,
    setting_field,
)
from .labels import label, noun, with_labels, words_for
from .overview import RuleRows, change_of, shortened, title, what_changed
from .prompts import Box, FieldGroup, FormField, FormPrompt
from .recipes import adding, obstacle_to, question_of_kind
from .searching.candidates import LONGEST, offer_for, situation_lines
from .searching.named_rules import opening_of

_ENTRIES = {entry.key: entry for entry in OUTLINE.walk()}
_COUNTS = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
_WHERE = ("form", "about", "name", "players", "said")  # The inputs that say which form it is.
_MOST_FIXES, _MOST_LINES = 20, 8
_USUAL_TERMS = ("needs", "if_made", "if_set")
_GROUPS = {
    "when": ("When all of this is so for a side…", "Add a condition"),
    "then": ("…this happens to that side", "Add what happens"),
    "penalty": ("A penalty, if there is one", "Add a penalty"),
}


class FilledForm:
    """The form that the inputs name, and what their answers would do to the draft.

    `after` is the draft that they would give. If it is None, the prompt says why.
    """

    def __init__(self, draft: Draft, sent: Inputs) -> None:
        if sent.one("form") not in _FORMS:
            raise NoSuchRuleError
        self._draft, self._sent, self._form = draft, sent, _FORMS[sent.one("form")](draft, sent)
        self._fields = [field for group in self._form.groups for field in group.fields]
        fixes = sent.all("fix")[:_MOST_FIXES]
        self._chosen = [int(each) for each in fixes if len(each) == 1 and each.isdecimal()]
        self.edit = Edit()
        result = self._attempt()
        self.after = result if isinstance(result, Draft) else None
        self._conflict = result if isinstance(result, Conflict) else Conflict("")

    def _attempt(self) -> Draft | Conflict | None:
        if any(field.fault for field in self._fields):
            return None
        try:
            self.edit = self._form.edit()
        except UnreadableError as error:
            return Conflict(f"{capital(printable(str(error)))}.")
        return attempt(self._draft, self.edit, self._chosen)

    def prompt(self, *, is_refused: bool = False) -> FormPrompt:
        form, sent, (problem, fixes) = self._form, self._sent, self._conflict
        # An empty form is not told what it lacks until it has been tried.
        is_fresh = ASKED not in sent and self._fields and not form.is_filled
        prompt = FormPrompt(
            situation=form.situation,
            left_out=form.left_out,
            text=form.title,
            where={name: printable(sent.one(name)) for name in _WHERE if name in sent},
            groups=form.groups,
            verb=form.verb,
            about=form.about,
            alternative=form.alternative,
            problem="" if is_fresh and not fixes else problem,
            is_refused=is_refused,
            options=tuple(
                Option(f"change?{urlencode({'fix': [*self._chosen, at]}, doseq=True)}", fix.label)
                for at, fix in enumerate(fixes)
            ),
        )
        if self.after is self._draft and form.topics and not sent.one("players"):
            sheet = topics_of(sections(self._draft.rules))
            return replace(prompt, now=[sheet[it].text for it in form.topics if it in sheet])
        if self.after is None or self.after is self._draft or form.now:
            return replace(prompt, now=form.now)
        lines = shortened(what_changed(self._draft, self.after), _MOST_LINES)
        known = {row.label for row in RuleRows(self._draft).warnings()}
        warnings = [row.label for row in RuleRows(self.after).warnings() if row.label not in known]
        return replace(prompt, preview=lines, cautions=[*self.losses(), *warnings])

    def losses(self) -> list[str]:
        """A sentence for each earlier change that this one takes back."""
        assert self.after is not None
        rows, lost = RuleRows(self._draft), edits.also_lost(self._draft, self.after, self.edit)
        return [f"This takes back your change to “{rows.row(item).label}”." for item in lost]


def players_in(sent: Inputs) -> int | None:
    counts = {"": None} | {str(count): count for count in _COUNTS}
    if sent.one("players") not in counts:
        raise NoSuchRuleError
    return counts[sent.one("players")]


def _item_in(sent: Inputs) -> Item:
    entry = _ENTRIES.get(sent.one("about"))
    item = edits.item_at(entry.path) if entry else None
    if item is None or item.entry is not entry:
        raise NoSuchRuleError
    return Item(item.entry, sent.one("name"), players_in(sent))


def _recipe_in(sent: Inputs) -> Recipe:
    if recipe := recipes().get(sent.one("about")):
        return recipe
    raise NoSuchRuleError


def _title(draft: Draft, item: Item) -> str:
    is_new = not (item.entry.setting or item.name)
    heading = f"A new {noun(item.entry)}" if is_new else title(draft, item)
    return f"{heading}, with {item.players} players" if item.players else heading


def _setting(draft: Draft, sent: Inputs) -> Form:
    item = _item_in(sent)
    entry, words = item.entry, words_for(item.entry)
    if not entry.setting or entry.key in ("extends", "format"):
        raise NoSuchRuleError
    if item.in_game in (PLAYERS, TEAMS):
        return _seating(draft, sent)
    now = edits.value_now(draft, item)
    # The terminal's questions about cards are answered with a yes or a no.
    question = words.ask if words.choices or isinstance(now, bool | int) else ""
    usual = entry.default if now is None else now
    field = setting_field(entry, usual, sent, draft.rules.model.auction.bids, question)

    def edit() -> Edit:
        if field.value in ("", []) and len(item.path) == 1:
            if entry.key == "name":
                raise UnreadableError("give the game a name")
            return edits.putting_back(item)
        return edits.setting_to(draft, item, field.value)

    is_changed = bool(under(item.path, draft.differing))
    back = Option(change_of(item, "put-back"), "Put it back as it was") if is_changed else None
    about, groups = with_labels(entry.setting.meaning), [FieldGroup([field])]
    return Form(_title(draft, item), groups, edit, "Use this", about, words.topics, back)


def _seating(draft: Draft, sent: Inputs) -> Form:
    usual = setting_field(SETTINGS[".".join(PLAYERS)], draft.rules.players, sent)
    ticks = Ticks([option(str(count), count) for count in _COUNTS if count != usual.value])
    others = [count for count in draft.counts if count != draft.rules.players]
    more = read_field("counts", "Do other numbers sometimes play? Tick any", ticks, others, sent)
    fields = {}
    for count in (usual.value, *(count for count in more.value if count != usual.value)):
        control = Control([option(*each) for each in edits.team_choices(draft, count).items()])
        name = ".".join(TEAMS) if count == usual.value else f"teams-{count}"
        text = f"With {count}, who partners whom?"
        fields[count] = read_field(name, text, control, edits.likeliest_teams(draft, count), sent)
    teams = {count: field.value for count, field in fields.items()}
    first, *rest = fields.values()
    edit = partial(edits.seating, draft, teams, usual.value)
    return Form("Players and partners", [FieldGroup([usual, first, more, *rest])], edit)


def _stock(draft: Draft, sent: Inputs) -> Form:
    fields, edit = [], Edit()
    for count, (problem, fixes) in short_stocks(draft).items():
        control = Control([option(fix.label, place) for place, fix in enumerate(fixes)])
        fields.append(read_field(f"stock-{count}", f"{problem} What do you do?", control, 0, sent))
        edit = edit.plus(fixes[fields[-1].value].changes)
    groups = [FieldGroup(fields)]
    return Form("When the cards run out", groups, partial(edits.writing, draft, edit.changes))


def _put_back(draft: Draft, sent: Inputs) -> Form:
    item = _item_in(sent)
    if item.name and edits.is_own_named_bid(draft, item):
        return _take_out(draft, sent)
    return Form(_title(draft, item), [], partial(edits.putting_back, item), "Put it back")


def _take_out(draft: Draft, sent: Inputs) -> Form:
    item = _item_in(sent)
    if not item.name or item.entry.setting:
        raise NoSuchRuleError
    edit = partial(edits.taking_out, draft, item)
    return Form(_title(draft, item), [], edit, "Take it out")


def _recipe(draft: Draft, sent: Inputs) -> Form:
    recipe = _recipe_in(sent)
    usual = recipe.answers(opening_of(recipe, draft))
    fields = [_blank(name, blank, usual[name], sent) for name, blank in recipe.blanks.items()]
    answers, replacing = {field.name: field.value for field in fields}, False
    if question := question_of_kind(draft, recipe):
        control = Control([option("Keep both", False), option("Play this in place of it", True)])
        fields.append(read_field("replacing", question, control, False, sent))
        replacing = fields[-1].value

    def edit() -> Edit:
        if obstacle := obstacle_to(draft, recipe):
            raise UnreadableError(f"the computer cannot play that in this game: {obstacle}")
        return adding(draft, recipe, answers, replacing=replacing)

    about = with_labels(str(filled(recipe.about, answers)))
    heading = recipe.heading(answers)
    return Form(heading, [FieldGroup(fields)], edit, "Add this rule", about, is_filled=True)


def _blank(name: str, blank: Blank, usual: int | str, sent: Inputs) -> FormField:
    is_text = isinstance(usual, str)
    control = Control(boxes=[Box("text", "", is_digits=not is_text, is_long=is_text)])
    tidied = str if is_text else partial(read_blank, blank)
    return read_field(name, blank.ask, control, usual, sent, tidied)


def _candidate(draft: Draft, sent: Inputs) -> Form:
    said = printable(sent.one("said")[:LONGEST])
    for candidate in offer_for(draft, said).candidates:
        if candidate.changes and candidate.id == sent.one("about"):
            edit = partial(edits.writing, draft, candidate.changes)
            form = Form("Is this your rule?", [], edit, "Yes, use this")
            lines = situation_lines(draft, candidate)
            return form._replace(situation=lines, left_out=candidate.left_out)
    raise NoSuchRuleError


def _custom(draft: Draft, sent: Inputs) -> Form:
    entry = SETTINGS[f"customs.{ANY_NAME}.text"]
    assert entry.setting is not None
    text = setting_field(entry, sent.one("said"), sent)
    edit = partial(search.as_custom, draft, text.value)
    about = entry.setting.meaning
    return Form("A new custom", [FieldGroup([text])], edit, "Add this custom", about)


def _named(draft: Draft, sent: Inputs) -> Form:
    """A house rule, a custom or a special bid, built from menus."""
    item = _item_in(sent)
    if item.entry.setting:
        raise NoSuchRuleError
    rule = edits.as_written(draft, item) if item.name else {}
    is_bid, depth = edits.is_a_bid(item), len(item.entry.path)
    groups = [*_groups(draft, item, rule, sent)]
    parts = {SETTINGS[it.name].path[depth:]: it.value for group in groups for it in group.fields}
    question = "What is the bid called?" if is_bid else "A name for it, if you like"
    spelt = draft.spelt(item.in_game)[-1]
    name = read_field("called", question, Control(boxes=[Box("text", "")]), spelt, sent)
    if not (is_bid and item.name):
        groups.insert(0 if is_bid else len(groups), FieldGroup([name]))

    def edit() -> Edit:
        table = nested(parts)
        if is_bid:
            return edits.bid_written(draft, item, item.name or name.value, table)
        if "then" in item.entry.children and "then" not in table:
            raise UnreadableError("add what happens")
        if table.get("text") == "":
            raise UnreadableError("write the custom in your own words")
        return edits.rule_written(draft, item, name.value, table)

    out = Option(change_of(item, "take-out"), "Take it out") if item.name else None
    verb = "Use this" if item.name else f"Add this {noun(item.entry).split()[-1]}"
    return Form(_title(draft, item), groups, edit, verb, alternative=out)


def _groups(draft: Draft, item: Item, rule: dict[str, Any], sent: Inputs) -> Iterator[FieldGroup]:
    """A rule's own settings, and then each of its tables, from which settings are picked."""
    group = partial(_group, draft, item, rule, sent)
    own = [entry for entry in item.entry.children.values() if entry.setting]
    if edits.is_a_bid(item):
        inherited = edits.inherited_parts(draft, item) if item.name else {}
        first = [entry for entry in own if entry.path[-1:] in inherited]
        usual = [] if item.name else [entry for entry in own if entry.path[-1] in _USUAL_TERMS]
        yield replace(group(own, first, usual), invitation="Add another term")
        return
    own = [entry for entry in own if item.name or entry.path[-1:] != ENABLED]
    yield group(own, own, [])
    for key, table in item.entry.children.items():
        if not table.setting:
            heading, invitation = _GROUPS.get(key, (label(table), "Add one"))
            picked = group([*table.children.values()], [], [])
            yield replace(picked, heading=heading, invitation=invitation)


def _group(
    draft: Draft,
    item: Item,
    rule: dict[str, Any],
    sent: Inputs,
    entries: Sequence[Entry],
    required: Sequence[Entry],
    usual: Sequence[Entry],
) -> FieldGroup:
    fields, spare = [], []
    for entry in entries:
        assert entry.setting is not None
        value = value_at(rule, entry.path[len(item.entry.path) :])
        is_there = entry.key in sent.all(ASKED)
        is_there |= ASKED not in sent and (value is not None or entry in usual)
        is_there = (is_there or sent.one("add") == entry.key) and sent.one("drop") != entry.key
        if is_there or entry in required:
            if value is None:
                value = (entry.default or "") if entry in required else entry.setting.example
            field = setting_field(entry, value, sent, draft.rules.model.auction.bids)
            fields.append(replace(field, is_optional=entry not in required))
        elif search.can_apply(draft, entry):
            spare.append(Option(entry.key, label(entry)))
    return FieldGroup(fields, spare=spare)


_FORMS: dict[str, Callable[[Draft, Inputs], Form]] = {
    "setting": _setting,
    "seating": _seating,
    "stock": _stock,
    "put-back": _put_back,
    "take-out": _take_out,
    "recipe": _recipe,
    "candidate": _candidate,
    "custom": _custom,
    "named": _named,
    "example": example_form,
    "example-out": example_out,
}
