"""The chance of the match for two sides that must bid to win it.

No smooth curve will do. A side within one hand of the target can go out with any bid, so its
rivals must outbid it on poor cards; and getting nearer still, or past it, adds little.
`fitting/match_table.py` works the table out.
"""

from bisect import bisect_right
from math import tanh

STEPS = 6  # In one hand's points.
TO_GO = (-18, -6, 0, 2, 4, 5, 6, 7, 8, 10, 12, 15, 18, 24, 33, 48)  # In steps.
FAR_STEP = 7  # What a step costs beyond the table.

# Hundredths of the log-odds for the side about to deal: a row for its steps to go, and a column
# for the other side's.
_TABLE = """
  -14   -2   15   29   39   43   76  126  138  151  170  221  261  337  443  629
  -25  -13    5   19   29   34   62  117  124  139  158  204  241  304  403  577
  -48  -35  -18   -5    3    7   42  100  105  121  139  175  209  267  361  525
  -64  -52  -37  -23  -12   -8   34   76   83   99  119  152  191  249  344  500
  -70  -59  -44  -29  -20  -16   26   65   72   87  108  137  176  233  323  473
  -73  -62  -47  -32  -24  -20   22   60   67   82  103  130  168  223  309  453
  -78  -67  -51  -36  -29  -26    6   35   43   60   81  114  150  205  291  433
 -113 -102  -83  -68  -60  -50  -22    3   12   31   57   94  128  185  271  412
 -124 -112  -93  -77  -68  -60  -38  -12   -2   15   44   81  113  171  255  395
 -155 -139 -116  -93  -82  -76  -57  -33  -23   -5   23   58   88  145  226  362
 -179 -165 -144 -130 -118 -107  -87  -63  -49  -27    0   33   62  120  199  330
 -225 -207 -184 -166 -152 -138 -117  -94  -79  -57  -33   -2   29   86  163  288
 -262 -238 -210 -193 -180 -166 -146 -125 -112  -90  -66  -32    0   54  130  249
 -337 -309 -277 -261 -242 -225 -207 -187 -172 -146 -120  -86  -56    0   72  184
 -450 -409 -370 -348 -328 -310 -292 -272 -257 -228 -201 -163 -131  -74   -1  105
 -632 -578 -527 -501 -474 -454 -434 -413 -396 -363 -331 -289 -251 -185 -106    0
"""
_LOG_ODDS = [[*map(int, line.split())] for line in _TABLE.strip().splitlines()]


def dealers_chance(hands_to_go: float, others_to_go: float) -> float:
    """Each side's distance from the target is in hands' points, and negative if it is past."""
    (row, down, far), (column, across, others_far) = map(_place, (hands_to_go, others_to_go))
    upper, lower = (
        line[column] + across * (line[column + 1] - line[column])
        for line in _LOG_ODDS[row : row + 2]
    )
    log_odds = (upper + down * (lower - upper) + FAR_STEP * (others_far - far)) / 100
    return (1 + tanh(log_odds / 2)) / 2


def _place(hands_to_go: float) -> tuple[int, float, float]:
    """The line before, the share of the way to the next, and any steps beyond the last."""
    steps = max(hands_to_go * STEPS, TO_GO[0])
    line = min(bisect_right(TO_GO, steps), len(TO_GO) - 1) - 1
    share = (steps - TO_GO[line]) / (TO_GO[line + 1] - TO_GO[line])
    return line, min(share, 1), max(steps - TO_GO[-1], 0)
