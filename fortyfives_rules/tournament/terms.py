"""A tournament's limits and choices, apart so that the command line loads them quickly."""

from enum import StrEnum

from ..errors import FortyFivesError

MOST_PEOPLE = 600
MOST_ROUNDS = 100
MOST_ROUND_ROBIN_ROUNDS = 300
MOST_MEETINGS = 10
LARGEST_SCORE = 99_999
PRIZES = 3


class TournamentError(FortyFivesError):
    """Something asked of a tournament that it cannot do."""


class PartyFormat(StrEnum):
    ROUND_ROBIN = "round-robin"
    PROGRESSIVE = "progressive"
    ROTATION = "rotation"
    KNOCKOUT = "knockout"


class RankBy(StrEnum):
    WINS = "wins"
    POINTS = "points"


class TieBreak(StrEnum):
    WINS = "wins"
    POINTS = "points"
    DIFFERENCE = "difference"
    HEAD_TO_HEAD = "head-to-head"
    OPPONENTS = "opponents"


class Page(StrEnum):
    BY_NAME = "seating-by-name"
    BY_TABLE = "seating-by-table"
    TABLE_NUMBERS = "table-numbers"
    CARDS = "cards"
    SCORE_SHEETS = "score-sheets"
    STANDINGS = "standings"
    BRACKET = "bracket"
    RULES = "rules"
