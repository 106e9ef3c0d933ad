"""Each side's chance of the match, hand by hand, as SVG."""

from collections.abc import Iterator, Sequence
from html import escape

from .matches import ReviewedDeal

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
