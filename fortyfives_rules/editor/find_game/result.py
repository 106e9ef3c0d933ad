"""The rules that the answers have led to, as a draft that keeps those answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ...config.reading.source import KeyPath
from ...config.schema.example import EXAMPLES
from ...config.schema.outline import SETTINGS
from ...config.schema.written_values import ANY
from ...english.rulebook import bundled_game, bundled_games
from ...errors import FortyFivesError
from ...rules.ruleset import Rules
from ...situations.examples import example_table
from ...situations.kinds import Routine
from ...terms import LABELS, fits
from ...words import fold
from ..draft import Changes, Draft, leaves, nested, value_at
from ..edits import Edit, applied, writing
from ..file_text import differs
from ..labels import answer, label
from .alternatives import odds_of
from .narrowing import Narrowing, Reply
from .rulings import ALREADY_OVER, CANNOT

_EXAMPLE_NAMES = {
    "legal": "What may be played",
    "trick": "Which card wins",
    "bid": "The bidding",
    "score": "A hand's score",
}


def _settings(rules: Rules) -> dict[KeyPath, Any]:
    """Each setting by its path. A house rule, or a bid's terms, counts as one."""
    tables = {key: it for key, it in rules.settings.items() if key not in (*LABELS, "by_players")}
    named: dict[KeyPath, Any] = {
        ("house_rules", name): it for name, it in tables.pop("house_rules", {}).items()
    }
    contracts = tables.get("auction", {}).pop("contracts", {})
    named |= {("auction", "contracts", name): it for name, it in contracts.items()}
    return dict(leaves(tables)) | named


def nearest(rules: Rules) -> str:
    """The name of the bundled game that it differs from in the fewest and commonest ways."""
    ours = _settings(rules)

    def likeness(name: str) -> float:
        theirs, odds = _settings(bundled_game(name)), 1.0
        for path in {*ours, *theirs}:
            entry = SETTINGS.get(".".join(path))
            is_lapsed = entry and (
                path not in ours or (path not in theirs and ours[path] == entry.default)
            )
            if ours.get(path) != theirs.get(path):
                odds *= 0.7 if is_lapsed else odds_of(".".join(path))
        return odds

    return max(bundled_games(), key=likeness)


def _changes(start: Draft, wanted: Rules) -> Changes:
    had, settings = _settings(start.rules), _settings(wanted)
    changes = {path: it for path, it in settings.items() if differs(had.get(path), it)}
    if wanted.ending.must_bid_to_win:  # There are then no ties, so nobody was asked about them.
        changes.pop(("match", "ties"), None)
    for path, rule in [*changes.items()]:
        if path[0] == "house_rules" and not _is_for(wanted.players, rule):
            del changes[path]
        elif inherited := value_at(start.inherited, (*path, "when")):
            changes[path] = rule | {"when": dict.fromkeys(inherited, ANY) | rule.get("when", {})}
    for path in had.keys() - settings.keys():
        if path[0] == "house_rules":
            if _is_for(wanted.players, had[path]):
                changes[path] = {"enabled": False}
        elif path[1] == "contracts" and path[2].isdecimal() and wanted.bidding:
            changes[path] = {"if_made": "points-taken", "if_set": int(path[2])}
    return nested(changes)


def _is_for(players: int, rule: dict[str, Any]) -> bool:
    """Whether a house rule holds with this many players. No answer bears on one that does not."""
    return fits(players, rule.get("when", {}).get("players", players))


def found_draft(start: Draft, found: Narrowing) -> Draft:
    """The start, changed to be the likeliest game, with each definite answer kept in it."""
    draft = start
    for _ in range(2):  # One change can bring back a setting of a parent's that had lapsed.
        draft = applied(draft, writing(draft, _changes(draft, found.likeliest)))
    definite = [each for each in found.replies if each.ruling not in (None, CANNOT, ALREADY_OVER)]
    return _with_examples(_with_routines(draft, definite), definite)


def _with_routines(draft: Draft, replies: Sequence[Reply]) -> Draft:
    """The draft with each answer that is simply a setting, even if the parent has the same."""
    told = {
        tuple(key.split(".")): value
        for question, *_ in replies
        if isinstance(question.situation, Routine)
        for key, value in question.situation.answer(draft.rules).items()
        if value is not None and len(draft.counts) == 1
    }
    return Draft(draft.parent, draft.own | told, draft.pinned.union(told), draft.names)


def _with_examples(draft: Draft, replies: Sequence[Reply]) -> Draft:
    taken, examples = {fold(each.name) for each in draft.examples}, {}
    known, counts = [each.situation for each in draft.examples], Counter[str]()
    for (situation, *_), *_ in replies:
        if isinstance(situation, Routine) or situation in known:
            continue
        try:
            table = example_table(situation, situation.answer(draft.rules))
        except FortyFivesError:  # The answer was that it depends on more than was said.
            continue
        name = ""
        while not name or fold(name) in taken:
            counts[situation.ask] += 1
            name = f"{_EXAMPLE_NAMES[situation.ask]} {counts[situation.ask]}"
        examples[name] = table
    return applied(draft, Edit({EXAMPLES: examples})) if examples else draft


def assumptions(found: Narrowing) -> Iterator[str]:
    """What no answer has settled, the likeliest to be wrong first."""
    rules, odds = found.likeliest, defaultdict[str, float](float)
    for each in found.open_changes():
        odds[each.about[0]] += each.odds
    for about in sorted(odds, key=lambda about: -odds[about]):
        table, _, name = about.partition(".")
        if about in SETTINGS:
            value = Routine((about,)).answer(rules)[about]
            if value is not None:
                yield f"{label(SETTINGS[about])}: {answer(SETTINGS[about], value)}"
        elif table == "house_rules" and name in rules.model.house_rules:
            yield f'You play the house rule "{rules.model.name_of(table, name)}"'
        elif table == "contracts" and name in rules.model.auction.contracts:
            yield f"You have the bid of {name}, on the terms that your rules sheet gives"
    if any(about.startswith("recipes.") for about in odds):
        yield "You have no other house rule or special bid"
