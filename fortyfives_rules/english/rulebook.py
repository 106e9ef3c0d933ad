"""The complete rules as a document: plain text, Markdown, or a sheet to print."""

import html
import re
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..cards import COLOURS, SUIT_NAMES, SUITS, Card, Style, in_symbols
from ..config.pipeline import at_other_counts
from ..rules.ruleset import Rules
from ..words import capital, listed, printable
from .sentences import CUSTOMS, RANKING, SECTIONS, Topic

_OTHERS = "With other numbers of players"


class Section(NamedTuple):
    heading: str
    topics: list[Topic]
    ranks: dict[str, Sequence[Card]]


def ranking_rows(rules: Rules) -> dict[str, Sequence[Card]]:
    rows: dict[str, Sequence[Card]] = {}
    for suit in SUITS:
        rows[f"{capital(SUIT_NAMES[suit])} as trump"] = rules.trumps(suit)
    for suit, other in zip(SUITS, reversed(SUITS), strict=True):
        rows[f"{capital(SUIT_NAMES[suit])} off-suit"] = rules.off_suit(suit, other)
    return rows


def rows_for_a_hand(rules: Rules, trump: str, demoted: Card | None) -> dict[str, Sequence[Card]]:
    order = rules.following(trump, demoted).order
    suits = {capital(SUIT_NAMES[suit]): cards for suit, cards in order.off_suits.items() if cards}
    return {"Trumps": order.trumps, **suits}


def sections(rules: Rules) -> list[Section]:
    found = _at_one_count(rules)
    if changes := [*_by_players(rules, found)]:
        found.insert(
            -1 if found[-1].heading == CUSTOMS else len(found), Section(_OTHERS, changes, {})
        )
    return found


def _at_one_count(rules: Rules) -> list[Section]:
    return [
        Section(heading, topics, ranking_rows(rules) if heading == RANKING else {})
        for heading, write in SECTIONS.items()
        if (topics := list(write(rules)))
    ]


def topics_of(parts: Sequence[Section]) -> dict[str, str]:
    """Each topic's text, by a label that stands alone."""
    topics: dict[str, str] = {}
    for heading, own, ranks in parts:
        topics |= {label: Style.SYMBOLS.cards(cards) for label, cards in ranks.items()}
        kind = "Custom" if heading == CUSTOMS else "House rule"
        topics |= {f"{kind} {label}" if label[0] == '"' else label: text for label, text in own}
    return topics


def _by_players(rules: Rules, here: Sequence[Section]) -> Iterator[Topic]:
    ours = topics_of(here)
    for count, settings in at_other_counts(rules.model).items():
        theirs = topics_of(_at_one_count(Rules(settings)))
        players = theirs.pop("Players").removesuffix(" Everything goes clockwise.")
        changed = [f"{label}: {text}" for label, text in theirs.items() if ours.get(label) != text]
        gone = [label for label in ours if label not in theirs and label != "Players"]
        changed += [f"These do not apply: {listed(gone)}."] * bool(gone)
        yield Topic(f"With {count}", " ".join([players, *changed]))


def _introduction(rules: Rules, note: str = "") -> list[str]:
    return [printable(text) for text in (rules.description, note) if text]


def as_text(rules: Rules, note: str = "", width: int = 79, style: Style = Style.SYMBOLS) -> str:
    lines = [printable(rules.name)]
    for text in _introduction(rules, note):
        lines += textwrap.wrap(text, width)
    for heading, topics, ranks in sections(rules):
        lines += ["", heading.upper() + (" (highest first)" if ranks else "")]
        rows = [Topic(label, style.cards(cards)) for label, cards in ranks.items()]
        for label, text in rows + topics:
            lines += hanging(label, text, width)
    return "\n".join(lines) + "\n"


def hanging(label: str, text: str, width: int, margin: int = 21) -> list[str]:
    """A label with its text wrapped beside it."""
    start = f"  {printable(label)}: ".ljust(margin)
    return textwrap.wrap(
        printable(text),
        max(width, margin + 20),
        initial_indent=start,
        subsequent_indent=" " * margin,
        break_on_hyphens=False,
        break_long_words=False,
    )


def _markdown(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]#|~!$]", r"\\\g<0>", html.escape(printable(text), quote=False))
    # Nor may it begin a list, a rule or a heading's underline.
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text.strip())


def as_markdown(rules: Rules) -> str:
    blocks = [f"# {_markdown(rules.name)}", *map(_markdown, _introduction(rules))]
    for heading, topics, ranks in sections(rules):
        blocks.append(f"## {heading}")
        if ranks:
            rows = [
                f"| {label} | {' '.join(map(in_symbols, row))} |" for label, row in ranks.items()
            ]
            blocks.append("\n".join(["| Cards | Highest first |", "|---|---|", *rows]))
        blocks.append("\n".join(f"- **{_markdown(t.label)}:** {_markdown(t.text)}" for t in topics))
    return "\n\n".join(blocks) + "\n"


STYLE = """
@page { margin: 14mm; }
body { font: 10.5pt/1.35 Georgia, serif; color: #000; background: #fff;
       max-width: 185mm; margin: 0 auto; padding: 1em; overflow-wrap: anywhere; }
h1 { font-size: 20pt; margin: 0; }
header p { font-style: italic; margin: .2em 0; }
h2 { font-size: 11.5pt; margin: .8em 0 .2em; border-bottom: 1px solid; break-after: avoid; }
main { columns: 2 75mm; column-gap: 8mm; }
section { break-inside: avoid; padding-top: .1px; }
section p { margin: .25em 0; break-inside: avoid; }
table { border-collapse: collapse; width: 100%; font-family: Arial, sans-serif; font-size: 9.5pt;
        break-inside: avoid; }
th { text-align: left; font-weight: normal; white-space: nowrap; }
td { text-align: center; white-space: nowrap; }
tr { border-bottom: 1px solid #ccc; }
th, td { padding: .1em .15em; }
.red { color: #b00000; }
@media print { body { padding: 0; font-size: 9.5pt; } }
"""


def _html(text: str) -> str:
    return html.escape(printable(text))


def _html_section(section: Section) -> str:
    heading, topics, ranks = section
    parts = [f"<h2>{heading}{', highest first' if ranks else ''}</h2>"]
    if ranks:
        parts.append("<table>")
        for label, cards in ranks.items():
            cells = [
                f'<td class="{COLOURS.get(c.suit, "joker")}">{in_symbols(c)}</td>' for c in cards
            ]
            parts.append(f'<tr><th scope="row">{label}</th>{"".join(cells)}</tr>')
        parts.append("</table>")
    parts += [f"<p><b>{_html(label)}.</b> {_html(text)}</p>" for label, text in topics]
    # The ranking stands outside <main>, so a screen reader needs a name to find it by.
    opening = f'<section aria-label="{heading}">' if ranks else "<section>"
    return "\n".join([opening, *parts, "</section>"])


# What every sheet has in each format, by which a file is known to be one.
MARKS = {
    "text": f"\n{RANKING.upper()} (",
    "markdown": f"\n## {RANKING}\n",
    "html": f"<style>{STYLE}</style>",
}


def html_document(title: str, body: str, style: str = STYLE) -> str:
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{_html(title)}</title>\n<style>{style}</style>\n</head>\n<body>",
            f"{body}\n</body>\n</html>\n",
        ]
    )


def html_body(rules: Rules) -> str:
    """The ranking table is too wide for a column, so it goes across the top."""
    parts = sections(rules)
    return "\n".join(
        [
            f"<header>\n<h1>{_html(rules.name)}</h1>",
            *(f"<p>{_html(text)}</p>" for text in _introduction(rules)),
            "</header>",
            *(_html_section(part) for part in parts if part.ranks),
            "<main>",
            *(_html_section(part) for part in parts if not part.ranks),
            "</main>",
        ]
    )


def as_html(rules: Rules) -> str:
    return html_document(rules.name, html_body(rules))
