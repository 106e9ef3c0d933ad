"""A game in words: its rules as plain text, Markdown or a sheet to print, or in one line."""

import html
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..cards import SUIT_NAMES, SUITS, Card, Style, in_symbols
from ..config import library
from ..config.pipeline import at_other_counts, resolve
from ..rules.ruleset import Rules
from ..situations.examples import examples_that_hold, in_words
from ..terms import BUNDLED_PREFIX, DEFAULT_NAME
from ..words import capital, counted, fold, listed, printable
from .sentences import CUSTOMS, RANKING, SECTIONS, Topic, who_plays

_OTHERS, _EXAMPLES = "With other numbers of players", "Worked examples"
_MARGIN = 21  # The room for a label, in plain text.
# The id and label of each row of the ranking.
_ROWS = {
    f"{SUIT_NAMES[suit]}-{id_}": f"{capital(SUIT_NAMES[suit])} {label}"
    for id_, label in (("as-trump", "as trump"), ("off-suit", "off-suit"))
    for suit in SUITS
}


class Section(NamedTuple):
    heading: str
    topics: list[Topic]
    ranks: dict[str, Sequence[Card]]


def ranking_rows(rules: Rules) -> dict[str, Sequence[Card]]:
    off_suits = map(rules.off_suit, SUITS, reversed(SUITS))
    return dict(zip(_ROWS.values(), [*map(rules.trumps, SUITS), *off_suits], strict=True))


def rows_for_a_hand(
    rules: Rules, trump: str | None, demoted: Card | None
) -> dict[str, Sequence[Card]]:
    """Until there is a trump, the ranking under each suit."""
    if trump is None:
        return ranking_rows(rules)
    order = rules.following(trump, demoted).order
    suits = {capital(SUIT_NAMES[suit]): cards for suit, cards in order.off_suits.items() if cards}
    return {"Trumps": order.trumps, **suits}


def sections(rules: Rules) -> list[Section]:
    found = _at_one_count(rules)
    if changes := [*_by_players(rules, found)]:
        place = -1 if found[-1].heading == CUSTOMS else len(found)
        found.insert(place, Section(_OTHERS, changes, {}))
    return found


def whole_sheet(rules: Rules, style: Style = Style.SYMBOLS) -> list[Section]:
    """The rules, and then those of their file's examples that hold."""
    examples = [
        Topic(f"examples.{fold(each.name)}", each.name, in_words(each, style))
        for each in examples_that_hold(rules)
    ]
    return sections(rules) + ([Section(_EXAMPLES, examples, {})] if examples else [])


def _at_one_count(rules: Rules) -> list[Section]:
    return [
        Section(heading, topics, ranking_rows(rules) if heading == RANKING else {})
        for heading, write in SECTIONS.items()
        if (topics := list(write(rules)))
    ]


def topics_of(parts: Sequence[Section]) -> dict[str, Topic]:
    """Every topic by its id, the rows of the ranking among them."""
    return {topic.id: topic for part in parts for topic in _with_ranking(part, Style.SYMBOLS)}


def _with_ranking(section: Section, style: Style) -> list[Topic]:
    rows = _ROWS.items() if section.ranks else ()
    ranking = [Topic(id_, label, style.cards(section.ranks[label])) for id_, label in rows]
    return ranking + section.topics


def _by_players(rules: Rules, here: Sequence[Section]) -> Iterator[Topic]:
    ours = topics_of(here)
    for count, settings in at_other_counts(rules.model).items():
        other = Rules(settings)
        theirs = topics_of(_at_one_count(other))
        changed = [it for it in theirs.values() if it != ours.get(it.id) and it.id != "players"]
        sentences = [who_plays(other), *(f"{it.title}: {it.text}" for it in changed)]
        if gone := [it.title for it in ours.values() if it.id not in theirs]:
            sentences.append(f"These do not apply: {listed(gone)}.")
        yield Topic(f"with-{count}", f"With {count}", " ".join(sentences))


def _introduction(rules: Rules, note: str = "") -> list[str]:
    return [printable(text) for text in (rules.description, note) if text]


def as_text(rules: Rules, note: str = "", width: int = 79, style: Style = Style.SYMBOLS) -> str:
    lines = [printable(rules.name)]
    for text in _introduction(rules, note):
        lines += textwrap.wrap(text, width)
    for section in whole_sheet(rules, style):
        lines += ["", section.heading.upper() + (" (highest first)" if section.ranks else "")]
        for topic in _with_ranking(section, style):
            lines += _hanging(topic.label, topic.text, width)
    return "\n".join(lines) + "\n"


def _hanging(label: str, text: str, width: int) -> list[str]:
    """A label with its text wrapped beside it."""
    start = f"  {printable(label)}: ".ljust(_MARGIN)
    width, above = max(width, _MARGIN + 20), []
    if len(start) > 2 * _MARGIN:  # An example's name may be a whole sentence.
        above, start = textwrap.wrap(start, width, subsequent_indent="  "), " " * _MARGIN
    return above + textwrap.wrap(
        printable(text),
        width,
        initial_indent=start,
        subsequent_indent=" " * _MARGIN,
        break_on_hyphens=False,
        break_long_words=False,
    )


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]#|~!$]", r"\\\g<0>", html.escape(printable(text), quote=False))
    # Nor may it begin a list, a rule or a heading's underline.
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text.strip())


def as_markdown(rules: Rules) -> str:
    blocks = [f"# {_markdown(rules.name)}", *map(_markdown, _introduction(rules))]
    for heading, topics, ranks in whole_sheet(rules):
        blocks.append(f"## {heading}")
        if ranks:
            rows = [
                f"| {label} | {' '.join(map(in_symbols, row))} |" for label, row in ranks.items()
            ]
            blocks.append("\n".join(["| Cards | Highest first |", "|---|---|", *rows]))
        blocks.append("\n".join(f"- **{_markdown(t.label)}:** {_markdown(t.text)}" for t in topics))
    return "\n\n".join(blocks) + "\n"


class RulesSheet(NamedTuple):
    """What the template `rules.html` draws, as its `sheet`."""

    name: str
    introduction: list[str]
    sections: list[Section]


def rules_sheet(rules: Rules) -> RulesSheet:
    return RulesSheet(rules.name, _introduction(rules), whole_sheet(rules))


def as_html(rules: Rules, template: str = "sheet.html", **facts: str) -> str:
    from ..templating import render  # Jinja is slow to import, and only a page needs it.

    return render(template, title=rules.name, sheet=rules_sheet(rules), **facts)


def mark_of(form: str) -> str:
    """What every sheet in this format has, by which a file is known to be one."""
    if form == "html":
        from ..templating import stylesheet

        return f"<style>{stylesheet('sheet.css')}</style>"
    return f"\n## {RANKING}\n" if form == "markdown" else f"\n{RANKING.upper()} ("


@cache
def bundled_game(name: str) -> Rules:
    settings = resolve(BUNDLED_PREFIX + name).settings
    assert settings is not None
    return Rules(settings)


def bundled_games() -> dict[str, Rules]:
    """The default first, then the other auction games, then the turn-up games."""
    games = {name: bundled_game(name) for name in library.bundled()}
    order = sorted(games, key=lambda name: (name != DEFAULT_NAME, games[name].bidding is None))
    return {name: games[name] for name in order}


def summary(rules: Rules) -> str:
    seating = "each alone" if rules.sides == rules.players else f"in {rules.sides} teams"
    seating = "with a called partner" if rules.partner else seating
    ending = (
        counted(rules.ending.hands, "hand") if rules.ending.hands else f"to {rules.ending.target}"
    )
    if rules.pool:
        ending += " for a pool"
    return f"{'auction' if rules.bidding else 'turn-up'}, {rules.players} {seating}, {ending}"
