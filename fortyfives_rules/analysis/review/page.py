"""A review as one HTML file, which asks for nothing from anywhere else."""

from html import escape

from ...cards import Style
from ...templating import render
from .chart import chart
from .decisions import Decision
from .face_up import face_up
from .matches import Review, ReviewedDeal
from .wording import FAIRNESS, WORST_SHOWN, Wording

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
