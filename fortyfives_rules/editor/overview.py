"""A draft in players' words: lines to tap, its sheet, what changed, and how its matches go."""

import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import mean
from typing import Any

from ..analysis.bot_matches import try_matches
from ..config.checks.scores import is_proof
from ..config.schema.example import EXAMPLES
from ..config.schema.outline import ANY_NAME, OUTLINE, SETTINGS, Entry
from ..english.differences import NO_SUCH_RULE, differences_by_topic
from ..english.rulebook import sections, topics_of, whole_sheet
from ..english.sentences import Topic
from ..findings import Finding
from ..rules.ruleset import Rules
from ..situations.examples import in_words
from ..terms import LABELS, MOST_PLAYERS
from ..validating import diagnose
from ..words import counted, fold, listed, printable
from . import edits
from .conflicts import is_short_stock
from .draft import PLAYERS, TEAMS, Draft, under, value_at
from .edits import Item
from .labels import answer, label, noun, problem_and_fix, problem_of
from .prompts import RowGroup, RuleRow, RulesPrompt, SheetLine, TrialPrompt, command

# These follow from another topic, or change along with one, and would only lengthen the list.
_DETAILS = (
    *("order", "losing", "no-bid-left", "bidding-blind", "calling", "always-trumps"),
    *("hearts-off-suit", "clubs-off-suit", "diamonds-as-trump", "clubs-as-trump"),
)
_WITH_THE_TEAMS = ("called-card", "partners-score")
_OTHER_COUNTS = {f"with-{count}" for count in range(MOST_PLAYERS + 1)}
_MOST_SENTENCES = 2


def rules_prompt(draft: Draft, said: str = "") -> RulesPrompt:
    rows = RuleRows(draft)
    return RulesPrompt(
        text=said,
        name=printable(draft.rules.name),
        description=printable(draft.rules.description),
        parent=printable(draft.parent.rules.name) if draft.parent.reference else "",
        topics=rows.topics(),
        changes=rows.changes(),
        warnings=rows.warnings(),
        sheet=_marked_sheet(draft),
    )


def _marked_sheet(draft: Draft) -> dict[str, list[SheetLine]]:
    inherited = sections(draft.parent.rules)
    old_texts = {topic.text for topic in topics_of(inherited).values()}
    old_ranks = [cards for section in inherited for cards in section.ranks.values()]
    sheet = {}
    for heading, topics, ranks in whole_sheet(draft.rules):
        lines = [
            SheetLine(name, cards not in old_ranks, cards=[*map(str, cards)])
            for name, cards in ranks.items()
        ]
        lines += [
            SheetLine(printable(topic.label), topic.text not in old_texts, printable(topic.text))
            for topic in topics
        ]
        sheet[f"{heading}, highest first" if ranks else heading] = lines
    return sheet


def form_of(item: Item, add: str = "") -> str:
    """The command that opens a rule's form, perhaps with one more field added."""
    if item.path in (PLAYERS, TEAMS):
        return command("ask", form="seating")
    form, key = "setting" if item.entry.setting else "named", item.entry.key
    return command("ask", form=form, about=key, name=item.name, players=item.players, add=add)


def change_of(item: Item, form: str) -> str:
    """The command that makes a change which needs no answers."""
    return command("change", form=form, about=item.entry.key, name=item.name, players=item.players)


def title(draft: Draft, item: Item) -> str:
    if item.entry.setting:
        return label(item.entry)
    if edits.is_a_bid(item):
        spelt = value_at(draft.table_for(item.players), edits.BIDS) or ()
        return f"Bid of {next((b for b in spelt if fold(str(b)) == item.name), item.name)}"
    return f"{noun(item.entry).capitalize()} “{draft.spelt(item.in_game)[-1]}”"


class RuleRows:
    """A draft's rules, changes and warnings, each as a line to tap."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._changed = edits.items_in(draft.differing)
        self._sheets: dict[int, dict[str, Topic]] = {}

    def topics(self, players: int | None = None) -> list[RowGroup]:
        """Every rule by its topic, for every number of players, or for just this one."""
        tables = [each for each in OUTLINE.children.values() if not each.setting]
        found = [RowGroup(label(table), [*self._under(table, players)]) for table in tables]
        if not players:
            found[0].rows.extend(self._for_each_count())
            labels = [self.row(Item(SETTINGS[key])) for key in LABELS]
            found.append(RowGroup("Examples", [*self._examples()]))
            found.append(RowGroup("Name and description", labels))
        return [topic for topic in found if topic.rows]

    def changes(self) -> list[RuleRow]:
        rows: dict[str, RuleRow] = {}
        for item in self._changed:
            row = self.row(item)
            rows[row.command] = replace(
                row, was=self._was(item), put_back=change_of(item, "put-back")
            )
        return [*rows.values()]

    def warnings(self) -> list[RuleRow]:
        rows = []
        for each in self._draft.resolved.diagnostics:
            # One about `extends` may give a path, and nothing here could mend it.
            if item := self._blamed(each.key or ""):
                form = command("ask", form="stock") if is_short_stock(each) else form_of(item)
                rows.append(RuleRow(problem_of(each.finding), "", form))
        for example in self._draft.examples:
            form = command("ask", form="example", name=fold(example.name))
            rows += [RuleRow(_fault_in_example(it), "", form) for _, it in example.faults[:1]]
        return rows

    def _examples(self) -> Iterator[RuleRow]:
        for example in self._draft.examples:
            text = "It does not hold" if example.faults else in_words(example)
            form = command("ask", form="example", name=fold(example.name))
            yield RuleRow(example.name, text, form)
        yield RuleRow("Add an example", "", command("ask", form="example"), adds=True)

    def row(self, item: Item) -> RuleRow:
        heading = title(self._draft, item)
        if item.path in (PLAYERS, TEAMS):
            paths = [each.in_game for each in self._changed]
            is_changed = PLAYERS in paths or TEAMS in paths
            text = ". ".join(map(_seating, self._draft.games.values()))
            return RuleRow("How many play, and who partners whom", text, form_of(item), is_changed)
        heading = f"With {item.players} players: {heading}" if item.players else heading
        is_changed = any(each.path == item.path for each in self._changed)
        return RuleRow(heading, self._text(item), form_of(item), is_changed)

    def _under(self, table: Entry, players: int | None) -> Iterator[RuleRow]:
        for entry in table.children.values():
            if entry.path[-1] == ANY_NAME:
                yield from self._named(Item(entry, "", players))
            elif not entry.setting:
                yield from self._under(entry, players)
            elif entry.path == TEAMS or (players and entry.path == PLAYERS):
                continue
            elif edits.value_now(self._draft, item := Item(entry, "", players)) is not None:
                row = self.row(item)
                yield replace(row, label=label(entry)) if players else row

    def _named(self, new: Item) -> Iterator[RuleRow]:
        if edits.is_a_bid(new) and not self._draft.rules.bidding:
            return
        for name in edits.names_beside(self._draft, new):
            item = new._replace(name=name)
            yield replace(self.row(item), label=title(self._draft, item), name=name)
        yield RuleRow(f"Add a {noun(new.entry)}", "", form_of(new), adds=True)

    def _for_each_count(self) -> Iterator[RuleRow]:
        for count in self._draft.counts if len(self._draft.counts) > 1 else ():
            theirs = [title(self._draft, it) for it in self._changed if it.players == count]
            heading = f"Rules only for {count} players"
            form = command("ask", form="count", players=count)
            yield RuleRow(heading, listed(theirs) or "None", form, bool(theirs))

    def _text(self, item: Item) -> str:
        if item.entry.setting:
            value = edits.value_now(self._draft, item)
            if value is None and len(item.path) > 1:
                return "It does not apply to this game"
            return self._answer(item, value)
        if topic := self._sheet(item.players).get(".".join(item.in_game[-2:])):
            return printable(topic.text)
        if edits.as_written(self._draft, item).get("enabled") is False:
            return "Not played"
        is_there = value_at(self._draft.table_for(item.players), item.in_game) is not None
        return "The usual terms" if is_there else "It has no effect in this game"

    def _answer(self, item: Item, value: Any) -> str:
        if item.in_game == TEAMS and item.players:
            return edits.seating_label(item.players, value)
        return answer(item.entry, value)

    def _was(self, item: Item) -> str:
        if item.path in (PLAYERS, TEAMS):
            return _seating(self._draft.parent.rules)
        value = value_at(self._draft.inherited, item.path) if item.entry.setting else None
        return "" if value is None else self._answer(item, value)

    def _sheet(self, players: int | None) -> dict[str, Topic]:
        game = self._draft.games.get(players or 0, self._draft.rules)
        if game.players not in self._sheets:
            self._sheets[game.players] = topics_of(sections(game))
        return self._sheets[game.players]

    def _blamed(self, key: str) -> Item | None:
        """The rule that a warning is about. Its key cannot be split, as a name may have dots."""
        for item in sorted(self._changed, key=lambda item: bool(item.players)):
            if f"{key}.".startswith(".".join(item.in_game) + "."):
                return item
        other = edits.item_at(tuple(key.split(".")))
        return other if other and len(other.path) > 1 else None


def _fault_in_example(finding: Finding) -> str:
    keys = finding.facts.get("settings") or ()
    items = [item for key in keys if (item := edits.item_at(tuple(key.split("."))))]
    names = [f"“{label(it.entry) if it.entry.setting else it.name}”" for it in items]
    return problem_and_fix(finding.but(settings=names))


def _seating(game: Rules) -> str:
    sitting = edits.seating_label(game.players, game.model.table.teams).lower()
    return f"{game.players} players, {'with a called partner' if game.partner else sitting}"


def what_changed(before: Draft, after: Draft) -> list[str]:
    """A line for each main difference: who plays, then house rules, which may cause the rest."""
    counts_of: dict[tuple[str, str], list[int]] = {}
    for count, game in after.games.items():
        for found in _differences(before.games.get(count, before.rules), game):
            counts_of.setdefault(found, []).append(count)
    players, house_rules, others = list[str](), list[str](), list[str]()
    for (topic, line), counts in counts_of.items():
        lines = house_rules if topic.startswith("house_rules.") else others
        if topic == "players":
            players.append(line)
        elif len(counts) == len(after.games):
            lines.append(line)
        else:
            lines.append(f"With {listed(counts, 'or')} players. {line}")
    return [*map(printable, players + house_rules + others)]


def what_was_edited(before: Draft, after: Draft) -> list[str]:
    """A line for each setting or rule that is not as it was."""
    paths = [*dict.fromkeys([*after.own, *before.own])]
    changed = [path for path in paths if before.own.get(path, ()) != after.own.get(path, ())]
    lines = []
    if before.parent.reference != after.parent.reference:
        lines.append(f"It now builds on {printable(after.parent.rules.name)}.")
    for item in edits.items_in(changed):
        old, new = RuleRows(before).row(item), RuleRows(after).row(item)
        if item.entry.setting:
            was = f" It was: {old.text}." if old.text != new.text else ""
            lines.append(f"{new.label}: {new.text}.{was}")
        elif not under(item.path, after.own):
            lines.append(f"{old.label} is taken out.")
        else:
            verb = "changed" if under(item.path, before.own) else "written"
            lines.append(f"{new.label} is {verb}.")
    for path in [path for path in changed if path[0] == EXAMPLES]:
        draft, verb = (after, "kept") if path in after.own else (before, "taken out")
        lines.append(f"The example “{draft.spelt(path)[1]}” is {verb}.")
    return [*dict.fromkeys(lines)]


def _differences(old: Rules, new: Rules) -> Iterator[tuple[str, str]]:
    """The id of each topic that differs, and what is new in it."""
    found = differences_by_topic(old, new)
    topics = [topic for topic in found if topic not in _OTHER_COUNTS]
    details = _DETAILS + _WITH_THE_TEAMS if "players" in found else _DETAILS
    customs = {f"customs.{name}" for name in new.model.customs}
    for topic in [topic for topic in topics if topic not in details] or topics:
        subject, was, now = found[topic]
        if topic in customs:
            yield topic, f"Custom (printed, not enforced): {now}"
        elif now == NO_SUCH_RULE:
            yield topic, f"{subject}: This does not apply at your table."
        else:
            sentences = re.split(r"(?<=\.) ", now)
            fresh = [each for each in sentences if each not in was] or sentences
            said = sentences if fresh[0].startswith("But ") else fresh
            yield topic, f"{subject}: {' '.join(said[:_MOST_SENTENCES])}"


def shortened(lines: list[str], most: int, rest: str = "And {} more changes.") -> list[str]:
    """No more than about so many lines. `rest` tells of the others, with {} for their number."""
    return lines if len(lines) <= most + 1 else [*lines[:most], rest.format(len(lines) - most)]


def trial_report(draft: Draft) -> TrialPrompt:
    """Play a few matches, which is slow, and say how they went."""
    return TrialPrompt(text=_match_length(draft), warnings=_endless_matches(draft))


def _match_length(draft: Draft) -> str:
    """How long a match takes; empty if matches seldom end with any number of players."""
    lengths = {}
    for count, game in draft.games.items():
        trial = try_matches(game)
        if not trial.seldom_ends and (hands := trial.lengths or [game.ending.hands or 0])[0]:
            lengths[count] = f"about {counted(round(mean(hands)), 'hand')}"
    if not lengths:
        return ""
    if len(draft.games) == 1:
        return f"A match takes {listed(lengths.values())}."
    each = listed(f"{length} with {count} players" for count, length in lengths.items())
    return f"A match takes {each}."


def _endless_matches(draft: Draft) -> list[str]:
    """Why matches seldom end, or cannot, if that is so; or else where some drag on."""
    found = [
        problem_and_fix(each.finding)
        for each in diagnose(draft.resolved, quick=False)
        if is_proof(each) or each not in draft.resolved.diagnostics
    ]
    # `validate` lets one or two pass, but a table that is about to sit down would want to know.
    return found or [
        f"With {count} players, a match may never end: {trial.endless} of "
        f"{trial.endless + len(trial.lengths)} played by the computer had no winner after "
        f"{trial.limit} deals. A lower winning score, or fewer ways to lose points, would help."
        for count, game in draft.games.items()
        if (trial := try_matches(game)).endless
    ]
