from textwrap import fill

from ...cards import Style
from ...words import printable
from .matches import Review
from .wording import FAIRNESS, WORST_SHOWN, Wording


def as_text(review: Review, style: Style, width: int) -> str:
    words = Wording(review, style)

    def wrapped(text: str, lead: str = "") -> str:
        hang = " " * len(lead)
        return fill(
            printable(text),
            width,
            initial_indent=lead,
            subsequent_indent=hang,
            break_on_hyphens=False,
        )

    matches = map(words.match, range(1, len(review.series.games) + 1))
    parts = [wrapped(text) for text in (review.rules.name, *matches, *words.series())]
    if not review.deals:
        return "\n\n".join(
            [*parts, "No hand has been finished, so there is nothing to review yet."]
        )
    parts.append("\n".join(map(wrapped, words.tallies())))
    if worst := review.worst(WORST_SHOWN):
        parts.append(wrapped(f"The costliest first. {FAIRNESS}"))
    for number, (deal, decision) in enumerate(worst, start=1):
        lines = [wrapped(words.headline(deal, decision), f"{number}. ")]
        lines += [
            wrapped(it, f"   {label + ':':9}") for label, it in words.mistake(decision).items()
        ]
        parts.append("\n".join(lines))
    return "\n\n".join(parts)
