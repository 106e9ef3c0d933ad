"""The answers to `rank` and `help WORD`, from the rules in play."""

import re
from collections.abc import Iterable

from ..cards import Card, Style, read_suit
from ..config.lookup.phrases import small_words, words_of
from ..config.lookup.recipes import Recipe, bids_like, named_like
from ..config.lookup.setting_words import setting_words
from ..config.schema.keys import find
from ..config.schema.search import search
from ..errors import UnreadableError
from ..rules.ruleset import Rules
from ..words import fold, printable, quoted
from . import rulebook
from .glossary import meaning
from .rulebook import sections, topics_of
from .sentences import Topic


def ranking(
    rules: Rules, style: Style, supposed: str, trump: str | None, demoted: Card | None = None
) -> list[str]:
    if supposed:
        trump, demoted = read_suit(supposed), None
    if trump is None and style is Style.WORDS:
        raise UnreadableError("there is no trump yet. Name a suit to suppose, as in: rank spades")
    rows = rulebook.rows_for_a_hand(rules, trump, demoted)
    return ["Highest first:", *(f"{label}: {style.cards(cards)}" for label, cards in rows.items())]


def asked_about(line: str) -> str | None:
    """The words of a question such as "what is trump?", which is as good as `help trump`."""
    found = re.fullmatch(r"(?i)what(?:['’]?s| is| are| does) (.*?\w)(?: mean)?[ ?.]*", line)
    return found[1] if found else None


def word_or_rule(rules: Rules, words: str) -> list[str]:
    term, rule = meaning(words), rule_at_this_table(rules, words)
    if term:
        return [term, "", "At this table:", *rule] if rule else [term]
    if rule:
        return rule
    raise UnreadableError(f"no rule was found for {quoted(words)}")


def rule_at_this_table(rules: Rules, words: str) -> list[str] | None:
    """What this table plays, of the rule that the words name: a line a topic, not wrapped."""
    topics = topics_of(sections(rules))
    found, lacking = _named(words, topics.values()), ""
    for key, recipe in [] if found else _meant(words):
        own = _of_recipe(recipe, rules) if recipe else setting_words()[key].topics
        if found := [topics[id_] for id_ in own if id_ in topics]:
            break
        if recipe:
            lacking = f"This table has no rule like this one: {recipe.heading()}."
            break
        lacking = lacking or ("This table does not play that rule." if own else "")
    found = found or _mentioning(words, topics.values())
    if not found:
        return [lacking] if lacking else None
    return [*map(_line, found)]


def _line(topic: Topic) -> str:
    note = " (not enforced)" if topic.table == "customs" else ""
    return printable(f"{topic.title}{note}: {topic.text}")


def _meant(words: str) -> list[tuple[str, Recipe | None]]:
    keys = [(entry.key, None) for entry in find(words) if entry.key in setting_words()]
    return [*search(words), *keys]


def _named(words: str, topics: Iterable[Topic]) -> list[Topic]:
    """The topics, house rules, customs and bids whose very name was typed."""
    said = words_of(words)
    return [it for it in topics if said and said in (words_of(it.title), words_of(it.name))]


def _mentioning(words: str, topics: Iterable[Topic]) -> list[Topic]:
    """The table's own rules, bids and customs whose names, or customs' texts, have these words."""

    def own_words(topic: Topic) -> list[str]:
        return words_of(f"{topic.name} {topic.text}" if topic.table == "customs" else topic.name)

    telling = set(words_of(words)) - small_words()
    return [it for it in topics if it.name and telling and telling.issubset(own_words(it))]


def _of_recipe(recipe: Recipe, rules: Rules) -> tuple[str, ...]:
    game = rules.settings
    bids = bids_like(recipe, game)
    is_blind = any(game["auction"]["contracts"][bid].get("blind") for bid in bids)
    return (
        *recipe.topics,
        *(f"house_rules.{name}" for name in named_like(recipe, game, "house_rules")),
        *(f"customs.{name}" for name in named_like(recipe, game, "customs")),
        *(["bidding-blind"] if is_blind else []),
        *(f"contracts.{fold(bid)}" for bid in bids),
    )
