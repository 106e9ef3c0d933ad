"""The rules, topic by topic. Each topic is whole sentences, so no condition can go missing."""

from collections.abc import Callable, Iterator

from ...rules.ruleset import Rules
from . import bidding, playing, scoring, setting_up, winning
from .topic import Topic as Topic

RANKING = "How the cards rank"
POOL, SCORING, HOUSE_RULES = "The pool", "Scoring", "House rules"
CUSTOMS = "Customs (not enforced)"
SECTIONS: dict[str, Callable[[Rules], Iterator[Topic]]] = {
    "The table": setting_up.table_topics,
    RANKING: setting_up.ranking_topics,
    "The deal": setting_up.deal_topics,
    "Trump and robbing": setting_up.turn_up_topics,
    "The auction": bidding.auction_topics,
    "The draw": bidding.draw_topics,
    "The called partner": bidding.partner_topics,
    "The play": playing.play_topics,
    POOL: scoring.pool_topics,
    SCORING: scoring.scoring_topics,
    "Winning": winning.winning_topics,
    HOUSE_RULES: winning.house_rules_topics,
    CUSTOMS: winning.customs_topics,
}
