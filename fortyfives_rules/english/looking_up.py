"""The answers to `rank` and `help WORD`."""

import re

from ..cards import Card, Style, read_suit
from ..errors import UnreadableError
from ..rules.ruleset import Rules
from ..words import quoted
from . import rulebook
from .at_this_table import rule_at_this_table
from .glossary import meaning


def ranking(
    rules: Rules, style: Style, supposed: str, trump: str | None, demoted: Card | None = None
) -> list[str]:
    if supposed:
        trump, demoted = read_suit(supposed), None
    if trump is None and style is Style.WORDS:
        raise UnreadableError("there is no trump yet. Name a suit to suppose, as in: rank spades")
    rows = (
        rulebook.rows_for_a_hand(rules, trump, demoted) if trump else rulebook.ranking_rows(rules)
    )
    return ["Highest first:", *(f"{label}: {style.cards(cards)}" for label, cards in rows.items())]


def asked_about(line: str) -> str | None:
    """The words of a question such as "what is trump?", which is as good as `help trump`."""
    found = re.fullmatch(r"(?i)what(?:['’]?s| is| are| does) (.*?\w)(?: mean)?[ ?.]*", line)
    return found[1] if found else None


def word_or_rule(rules: Rules, words: str) -> list[str]:
    term, rule = meaning(words), rule_at_this_table(rules, words)
    if term and rule:
        return [term, "", "At this table:", *rule]
    if term or rule:
        return [term] if term else rule or []
    raise UnreadableError(f"no rule was found for {quoted(words)}")
