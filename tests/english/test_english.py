from pathlib import Path

import pytest
from internals import SETTINGS, differences, house_rule_sentence, positions, reference, rulebook
from markdown_it import MarkdownIt
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.english.narration import Narrator

ROOT = Path(__file__).parent.parent.parent
LABELS = {"format", "extends", "aliases", "house_rules.NAME.enabled", "customs.NAME.enabled"}


def where_it_applies(key):
    """A game, and the changes that it needs for this setting to matter."""
    if key.startswith("house_rules"):
        return "merrimack-valley", {"house_rules.our-rule.then.outcome": "win"}
    if key.startswith("customs"):
        return "merrimack-valley", {"customs.our-rule.text": "No talking."}
    games = {"pool": "spoil-five", "partner": "nova-scotia-five", "robbing": "irish-45"}
    games |= dict.fromkeys(["match.checked", "scoring.played_for"], "irish-45")
    games["auction.hold_from"] = games["auction.redeals_by_dealer"] = "irish-110"
    return games.get(key) or games.get(key.partition(".")[0], "merrimack-valley"), {}


@pytest.mark.parametrize("key", sorted(SETTINGS.keys() - LABELS))
def test_changing_any_setting_that_applies_changes_the_text(key):
    game, base = where_it_applies(key)
    value = {"match.checked": "after-trick", "robbing.penalty": "cannot-win"}.get(key)
    name = "30" if key.startswith("auction") else "our-rule"
    change = {key.replace("NAME", name): value or SETTINGS[key].setting.example}
    if key == "house_rules.NAME.then.outcome":
        base = {}
    before, after = ff.load(game, base), ff.load(game, base | change)
    assert rulebook.as_text(before) != rulebook.as_text(after)
    assert differences(before, after) or key in ("name", "description")


@pytest.mark.parametrize(
    "key", [key for key, entry in SETTINGS.items() if hasattr(entry.setting.kind, "match")]
)
def test_each_value_of_a_choice_reads_differently(key):
    game, base = where_it_applies(key)
    base = {"house_rules.our-rule.then.add": 5} if key.startswith("house_rules") else base
    words, key = SETTINGS[key].setting.kind.words, key.replace("NAME", "our-rule")
    texts = {rulebook.as_text(ff.load(game, base | {key: word})) for word in words}
    assert len(texts) == len(words)


@pytest.mark.parametrize(
    ("when", "then", "sentence"),
    [
        (
            {"score": {"at_least": 90}, "role": "defender"},
            {"points": 0},
            "When a defending side begins the hand on 90 or more, "
            "that side scores nothing for the hand, whatever it took.",
        ),
        (
            {"sets": 3},
            {"outcome": "lose"},
            "When a side has been set exactly 3 times in the match (counting this hand), "
            "that side loses the match.",
        ),
        (
            {"hand_number": {"above": 1, "at_most": 3}},
            {"min_bid": 20, "add": -5},
            "In hands 2 to 3, nobody may bid below 20 and every side loses 5 points.",
        ),
        (
            {"best_trump": "5 AH"},
            {"best_trump_bonus": 10},
            "When the best trump played is the five of trumps or the ace of hearts, "
            "the side that plays the best trump gets a bonus of 10.",
        ),
        (
            {"score": {"at_least": 85}},
            {"best_trump_bonus": 0},
            "When a side begins the hand on 85 or more, "
            "that side gets no bonus if it plays the best trump.",
        ),
        (
            {"players": {"at_least": 3}, "role": "bidder", "contract": 30, "result": "made"},
            {"multiply": 2},
            "With 3 or more players, when the winning bid is 30 and the bid is made, "
            "the bidding side has its points for the hand doubled.",
        ),
        (
            {"role": "defender", "tricks": 0},
            {"add": -10},
            "When a defending side takes no trick, that side loses 10 points.",
        ),
        (
            {"hand_number": {"at_least": 9}},
            {"outcome": "win"},
            "From hand 9 on, the match ends, and the highest score wins.",
        ),
        (
            {"rival_score": {"at_least": 90}},
            {"may_bid": False},
            "When a side begins the hand with its strongest rival on 90 or more, "
            "that side may not bid.",
        ),
        (
            {"new_score": 100},
            {"score_becomes": 50, "outcome": "lose"},
            "When a side comes to exactly 100 with this hand's points, "
            "that side has its score changed to 50. "
            "When a side ends the hand on exactly 100, that side loses the match.",
        ),
        ({}, {"multiply": 2}, "Every side has its points for the hand doubled."),
    ],
)
def test_house_rules_as_sentences(when, then, sentence):
    (rule,) = ff.load("pei", {"house_rules.x": {"when": when, "then": then}}).house.rules
    assert house_rule_sentence(rule) == sentence


HOSTILE = "<script>x</script> [a](b) **c** `d` | \x1b[31m &amp; _e_\n# f"


@pytest.mark.parametrize("description", [HOSTILE, "- item", "1. item", "    code", "==="])
def test_names_stay_text(description):
    rule = {"house_rules": {"<b>*x*": {"then": {"add": 5}}}}
    rules = ff.load("pei", {"name": HOSTILE, "description": description} | rule)
    sheet, markdown = rulebook.as_html(rules), rulebook.as_markdown(rules)
    assert "<script>" not in sheet and "<b>*x*" not in sheet and "&lt;script&gt;" in sheet
    assert "\x1b" not in sheet + markdown + rulebook.as_text(rules)
    _, title, _, opening, text, *_ = MarkdownIt().parse(markdown)
    assert opening.type == "paragraph_open"
    assert [child.type for child in title.children + text.children] == ["text", "text"]
    assert title.children[0].content == HOSTILE.replace("\x1b", "?").replace("\n", " ")


def test_the_sheet_is_self_contained():
    sheet = rulebook.as_html(ff.load())
    assert not any(link in sheet for link in ("http", "src=", "href=", "url(", "@import"))


def said(change, game="merrimack-valley"):
    return positions(ff.load(game), ff.load(game, change))


def test_a_different_ranking_is_shown_in_a_trick():
    ((subject, first, second),) = said({"ranking.off_suit": "classical"})
    assert "A♦ is led, and then comes the K♦" in subject
    assert (first, second) == ("The A♦ wins.", "The K♦ wins.")


def test_a_different_duty_is_shown_in_a_hand():
    ((subject, first, second),) = said({"play.renege": "none"})
    assert "spades trump" in subject and first == "You may play either."
    assert second in [f"You must play the {card}." for card in ("5♠", "J♠", "A♥")]


@pytest.mark.parametrize(
    "change",
    [
        {"scoring.back_to_zero": 75},
        {"scoring.best_trump_bonus": 10},
        {"match.target": 150},
        {"match.must_bid_to_win": False},
        {"match.hands": 4},
        {"auction.contracts.30.if_made": 60},
        {"house_rules.x": {"when": {"sets": 3}, "then": {"outcome": "lose"}}},
        {"house_rules.x": {"when": {"score": 85}, "then": {"best_trump_bonus": 0}}},
        {"house_rules.x": {"when": {"role": "defender"}, "then": {"cap": 115}}},
    ],
)
def test_different_scoring_is_shown_in_a_hand(change):
    ((subject, first, second),) = said(change)
    assert "trick" in subject and first != second


def test_a_joker_and_a_robbing_penalty_are_shown_in_a_trick():
    assert said({"ranking.top_trumps": "5 J Joker AH"})[0][1:] == (
        "There is no joker in this game's deck.",
        "The Joker wins.",
    )
    assert said({"robbing.penalty": "none"}, "irish-45")[0][1:] == ("The K♠ wins.", "The A♠ wins.")


def test_the_same_game_has_no_differences():
    assert said({"name": "Other"}) == differences(ff.load(), ff.load()) == []


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_can_be_written_compared_and_narrated(seed):
    rules, other = random_rules(seed), random_rules(seed + 100)
    assert "None" not in rulebook.as_text(rules) + rulebook.as_html(rules)
    assert differences(rules, other)
    assert all(each.first != each.second for each in positions(rules, other))
    game, bot = ff.Game(rules, seed, max_deals=5), ff.bot("random")
    while game.outcome is None:
        game.apply(bot.choose(game.view(game.turn)))
    narrator = Narrator(rules, "ABCDEFGHIJ"[: rules.players])
    untold = [event for event in game.events if not narrator.tell(event)]
    assert all(event.source in ("top", "dig") for event in untold)  # Told as they were turned up.


def test_the_settings_page_is_current():
    page = (ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
    assert page == reference.reference_page(), "run: make docs"


@pytest.mark.parametrize(
    ("game", "seating"),
    [
        ({"table.players": 6}, "alternately"),
        ({"extends": "irish-41"}, "opposite each other"),
        ({"table.players": 9, "table.teams": 3}, "3 seats apart"),
    ],
)
def test_the_sheet_says_where_partners_sit(game, seating):
    assert f"Partners sit {seating} and" in " ".join(rulebook.as_text(ff.load(game)).split())


DOUBLE = {"when": {"tricks": 5}, "then": {"multiply": 2}}
EXTRA = {"when": {"tricks": 5}, "then": {"add": 10}}


@pytest.mark.parametrize(
    ("key", "ours", "theirs", "subjects"),
    [
        ("house_rules", {"sweep": DOUBLE}, {"all five": DOUBLE}, []),
        ("by_players.6.house_rules", {"sweep": DOUBLE}, {"all five": DOUBLE}, []),
        ("customs", {"talk": {"text": "Hush."}}, {"quiet": {"text": "Hush."}}, []),
        ("by_players.6.house_rules", {"a": DOUBLE}, {"b": EXTRA}, ["With 6"]),
        ("house_rules", {"a": DOUBLE}, {"b": EXTRA}, ['House rule "a"', 'House rule "b"']),
        # Doubling twice is not doubling once, and adding first is not doubling first.
        ("house_rules", {"a": DOUBLE}, {"b": DOUBLE, "c": DOUBLE}, ['House rule "c"', "Order"]),
        (
            "house_rules",
            {"a": DOUBLE, "b": EXTRA},
            {"c": EXTRA, "d": DOUBLE},
            ["Order of house rules"],
        ),
    ],
)
def test_a_rules_name_is_no_difference(key, ours, theirs, subjects):
    found = differences(ff.load({key: ours}), ff.load({key: theirs}))
    assert [each.subject for each in found] == subjects
