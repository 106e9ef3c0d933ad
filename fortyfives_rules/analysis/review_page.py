"""A review as one HTML file, which asks for nothing from anywhere else."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape

from ..cards import COLOURS, Card, Style, in_symbols
from ..engine import events
from ..engine.deal import Deal
from ..english.narration import Narrator
from ..templating import render
from .review import Decision, Review, ReviewedDeal
from .review_text import FAIRNESS, WORST_SHOWN, Wording

STYLE = """
body { font: 18px/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff;
  max-width: 68rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h2 { border-bottom: 2px solid #ccc; margin-top: 2rem; }
figure { margin: 1rem 0; }
.chart { width: 100%; max-width: 48rem; font-size: 15px; }
figcaption span { display: inline-block; margin-right: 1.5rem; }
.wide { overflow-x: auto; }
th, td { border: 1px solid #bbb; padding: .25rem .5rem; text-align: left; }
table { border-collapse: collapse; font-size: 16px; white-space: nowrap; }
small { display: block; }
.red { color: #b00020; }
.won { background: #e3f1e3; }
article { border-left: 6px solid #b3400c; background: #fdf5ee;
  margin: 1rem 0; padding: .6rem 1rem; }
article h4 { margin: 0 0 .3rem; }
dl { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 1rem; margin: 0; }
dt { color: #555; }
dd { margin: 0; }
article, table, figure { break-inside: avoid; }
"""


def as_html(review: Review) -> str:
    title = f"Review: {review.rules.name}"
    return render(
        "styled.html", title=title, body=f"<h1>{escape(title)}</h1>\n{html_body(review)}", css=STYLE
    )


def html_body(review: Review) -> str:
    words, rules = Wording(review, Style.SYMBOLS), review.rules
    parts = [*map(_paragraph, words.series())]
    for number in range(1, len(review.series.games) + 1):
        parts.append(_paragraph(words.match(number)))
        if hands := review.hands(number):
            parts.append(chart(hands, [*map(words.side, range(rules.sides))]))
    parts += ["<h2>Mistakes</h2>", _paragraph(" ".join([*words.tallies(), FAIRNESS]))]
    if worst := review.worst(WORST_SHOWN):
        parts += ["<h3>The costliest</h3>", *(_mistake(words, *each) for each in worst)]
    parts.append("<h2>Every hand, face up</h2>")
    for deal in review.deals:
        parts += [f"<h3>{words.place(deal)}</h3>", face_up(deal.deal, review.names)]
        parts += [_mistake(words, deal, each) for each in deal.decisions if each.mistake]
    return "\n".join(parts)


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _mistake(words: Wording, deal: ReviewedDeal, decision: Decision) -> str:
    lines = words.mistake(decision).items()
    rows = "".join(f"<dt>{label}</dt><dd>{escape(line)}</dd>" for label, line in lines)
    return f"<article><h4>{escape(words.headline(deal, decision))}</h4><dl>{rows}</dl></article>"


_WIDTH, _HEIGHT = 720, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 706, 14, 214
_MOST_LABELS = 20
# Lines differ in their dashes too, for print and for those who cannot tell colours apart.
_COLOURS = ("#1456a0", "#b3400c", "#1b7340", "#7a3b9c", "#444444")
_DASHES = ("none", "10 5", "2 5", "12 4 2 4")


def chart(hands: Sequence[ReviewedDeal], sides: Sequence[str]) -> str:
    chances = [hands[0].before, *(hand.after for hand in hands)]
    across = [_LEFT + (_RIGHT - _LEFT) * step / len(hands) for step in range(len(chances))]
    drawn = [*_axes(hands, across)]
    keys = []
    for side, name in enumerate(sides):
        points = [f"{x:.1f},{_y(at[side]):.1f}" for x, at in zip(across, chances, strict=True)]
        drawn.append(f'<polyline points="{" ".join(points)}" {_pen(side)}/>')
        sample = f'<svg width="44" height="10"><path d="M0 5H44" {_pen(side)}/></svg>'
        keys.append(f"<span>{sample} {escape(name)}</span>")
    return "\n".join(
        [
            f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" class="chart" '
            'aria-label="Each side\'s chance of winning, hand by hand">',
            *drawn,
            f"</svg><figcaption>{' '.join(keys)}</figcaption></figure>",
        ]
    )


def _y(chance: float) -> float:
    return _BOTTOM - chance * (_BOTTOM - _TOP)


def _pen(side: int) -> str:
    colour, dashes = _COLOURS[side % len(_COLOURS)], _DASHES[side % len(_DASHES)]
    return f'fill="none" stroke="{colour}" stroke-width="3" stroke-dasharray="{dashes}"'


def _axes(hands: Sequence[ReviewedDeal], across: Sequence[float]) -> Iterator[str]:
    for chance in (0, 0.25, 0.5, 0.75, 1):
        yield f'<path d="M{_LEFT} {_y(chance)}H{_RIGHT}" stroke="#ccc"/>'
        yield f'<text x="{_LEFT - 8}" y="{_y(chance) + 5}" text-anchor="end">{chance:.0%}</text>'
    step = -(-len(hands) // _MOST_LABELS)
    for hand, x in [*zip(hands, across[1:], strict=True)][step - 1 :: step]:
        yield _label(x, _BOTTOM + 22, str(hand.deal.standing.hand_number))
    yield _label((_LEFT + _RIGHT) / 2, _BOTTOM + 46, "Chance of winning, after each hand")


def _label(x: float, y: float, text: str) -> str:
    return f'<text x="{x:.1f}" y="{y}" text-anchor="middle">{text}</text>'


# The table shows these.
_TABLED = (
    events.NewDeal,
    events.Cut,
    events.Dealt,
    events.Looked,
    events.Received,
    events.Discarded,
    events.Played,
    events.TrickWon,
)


def face_up(deal: Deal, names: Sequence[str]) -> str:
    narrator = Narrator(deal.rules, names, Style.SYMBOLS)
    before: list[str] = []
    after: list[str] = []
    has_begun = False
    for event in deal.events:
        lines = narrator.tell(event)
        has_begun = has_begun or type(event) is events.Played
        if not isinstance(event, _TABLED):
            (after if has_begun else before).extend(lines)
    opening, closing = (f"<p>{escape(' '.join(lines))}</p>" for lines in (before, after))
    return f'{opening}\n<div class="wide" tabindex="0">{_table(deal, names)}</div>\n{closing}'


def _table(deal: Deal, names: Sequence[str]) -> str:
    table = deal.rules.table
    columns: dict[str, list[list[Card]]] = {
        heading: [[] for _ in names] for heading in ("Dealt", "Picked up", "Threw")
    }
    for event in deal.events:
        match event:
            case events.Dealt(_, hands):
                columns["Dealt"] = [sorted(hand, key=lambda card: card.index) for hand in hands]
            case events.Received(seat, _, _, cards):
                columns["Picked up"][seat] += cards
            case events.Robbed(seat, card):
                columns["Picked up"][seat].append(card)
            case events.Discarded(seat, _, cards):
                columns["Threw"][seat] += cards
    columns = {heading: by_seat for heading, by_seat in columns.items() if any(by_seat)}
    tricks = [f"Trick {number}" for number, _ in enumerate(deal.tricks, start=1)]
    rows = ["".join(f'<th scope="col">{it}</th>' for it in ("Player", *columns, *tricks))]
    for seat in table.from_left_of[deal.dealer]:
        row = f'<th scope="row">{escape(names[seat])}{" (dealer)" * (seat == deal.dealer)}</th>'
        row += "".join(f"<td>{_cards(by_seat[seat])}</td>" for by_seat in columns.values())
        for trick in deal.tricks:
            card = trick.cards[table.starting_with[trick.leader].index(seat)]
            marks = ["led"] * (seat == trick.leader) + ["won"] * (seat == trick.winner)
            shade = ' class="won"' * (seat == trick.winner)
            row += f"<td{shade}>{_cards([card])} <small>{', '.join(marks)}</small></td>"
        rows.append(row)
    return "\n".join(["<table>", *(f"<tr>{row}</tr>" for row in rows), "</table>"])


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(f'<b class="{COLOURS.get(c.suit, "joker")}">{in_symbols(c)}</b>' for c in cards)
