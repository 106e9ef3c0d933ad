import pytest
from rules_files import only_diagnostic, own_folder, saved  # noqa: F401

import fortyfives_rules as ff

FAMILY = """
[table]
players = 5
teams = "called"

[partner]
play_by_trick = 1

[by_players.6]
table.teams = 3
draw.keep_at_least = 2

[by_players.4]
table.teams = 2
house_rules.sweep.enabled = false

[house_rules.sweep]
when = { tricks = 5 }
then = { add = 5 }
"""


def test_the_table_for_the_final_count_applies():
    path = saved(FAMILY)
    assert ff.validate(path, quick=True) == []
    seated = {n: ff.load(path, {"table.players": n}).settings for n in (3, 4, 5, 6)}
    assert [each["table"]["teams"] for each in seated.values()] == ["called", 2, "called", 3]
    assert [each["draw"]["keep_at_least"] for each in seated.values()] == [1, 1, 1, 2]
    assert ["house_rules" in each for each in seated.values()] == [True, False, True, True]


def test_a_childs_plain_setting_beats_its_parents_table():
    saved(FAMILY, "family.toml")
    rules = ff.load(saved('extends = "family.toml"\ntable.players = 6\ndraw.keep_at_least = 3'))
    assert (rules.sides, rules.settings["draw"]["keep_at_least"]) == (3, 3)


def test_a_setting_is_not_idle_if_it_applies_at_any_count():
    text = 'partner.play_by_trick = 1\n[by_players.5]\ntable.teams = "called"'
    assert ff.validate(saved(text), quick=True) == []


def test_every_count_named_is_checked():
    found = only_diagnostic(saved("[by_players.5]\ntable.teams = 2"))
    assert (found.severity, found.line) == ("error", 2)
    assert found.problem.startswith("with 5 players, 5 players cannot form 2")


def test_a_count_alone_can_earn_a_warning():
    # Six hands and a kiddie take 33 cards, and the draw can take 24 more.
    (found,) = ff.validate(saved("[by_players.6]\ntable.teams = 3"), quick=True)
    assert (found.severity, found.line) == ("warning", 2) and "with 6 players" in found.message


def test_a_count_that_only_a_parent_names_does_not_stop_a_child():
    saved(FAMILY, "family.toml")
    found = ff.validate(saved('extends = "family.toml"\ntable = { players = 6, teams = 3 }'))
    assert {each.severity for each in found} == {"warning"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[by_players.4]\ntable.players = 6", "cannot depend on the number"),
        ('[by_players.4]\nname = "x"', "cannot depend on the number"),
        ("[by_players.11]\ndeal.kiddie = 2\ndeal.cut = true", "not a number of players"),
        ("[by_players.five]\ndeal.kiddie = 2", "not a number of players"),
        ("by_players = 5", "holds tables"),
        ("[by_players.4]\ndeal.kidie = 2", 'did you mean "kiddie"'),
        ("[by_players.4]\ndeal.kiddie = 9", "from 0 to 5"),
        ("[customs.misdeal]\npenalty = { add = -5 }", "has no text"),
        ('[customs.a]\ntext = "x"\n[customs.A]\ntext = "y"', "given twice"),
        ('[customs.a]\ntext = "x"\npenalty = { min_bid = 20 }', "not a setting"),
        ('extends = "irish-45"\ntable.teams = "called"', "no bidder to call"),
        ('table = { players = 2, teams = "called" }', "three or more"),
        ('table = { players = 7, teams = "none" }\ndeal.reserve = 3', "reserve smaller"),
        ("auction.stuck_bid = 35", "no hand can make"),
        ('auction.stuck_bid = "bag"', "what it needs"),
        ("auction = { stuck_bid = 20, contracts.20.blind = true }", "cannot be blind"),
        ("auction = { bids = [20], contracts.20.blind = true }", "every opening bid is blind"),
        ("house_rules.a = { when.score = [], then.add = 5 }", "cannot be empty"),
        ('house_rules.a = { when.score = [5, "x"], then.add = 5 }', "whole number"),
        ("house_rules.a = { when.contract = [20, 22], then.add = 5 }", "not one of the bids"),
        ("house_rules.a = { when.score = [7, 11], then.add = 5 }", "steps of 5"),
        ('house_rules.a = { when.role = "partner", then.add = 5 }', "nobody is called"),
        ("auction.redeals_by_dealer = 2", "only when everyone may pass"),
        ('scoring.played_for = "pool"', "only in turn-up games"),
        ('extends = "spoil-five"\nscoring.trick = 10', "played for points"),
        ('scoring.bonus_counted = "at-once"', "does not end in mid-hand"),
    ],
)
def test_mistakes_in_the_newer_tables(text, words):
    assert words in only_diagnostic(saved(text)).message


@pytest.mark.parametrize("form", ["toml", "yaml", "json"])
def test_shown_settings_keep_every_count(run, form):
    saved(FAMILY)
    saved(
        run("show", "ours.toml", "--format", form, "--set", "table.players=4").out, f"copy.{form}"
    )
    for count in (4, 5, 6):
        seated = {"table.players": count}
        assert ff.load(f"copy.{form}", seated) == ff.load("ours.toml", seated)


def test_show_says_what_changes_and_players_picks_the_table(run):
    saved(FAMILY)
    assert "With 6: 6 play, in 3 teams of 2." in run("show", "ours.toml").words
    for count, sides in ((6, 3), (4, 2), (2, 2)):
        run("play", "ours.toml", "--players", count, "--save", f"{count}.toml")
        assert ff.load_match(f"{count}.toml").rules.sides == sides


def test_customs_are_printed_inherited_and_never_played(run):
    saved('[customs.misdeal]\ntext = "Deal <again>."\npenalty = { points = 0 }', "club.toml")
    path = saved('extends = "club.toml"\n[customs.stakes]\ntext = "A quarter a game."')
    words = run("show", path).words
    assert "CUSTOMS (NOT ENFORCED)" in words and "A quarter a game." in words
    assert "Deal <again>. Penalty: the side scores nothing" in words
    assert "Deal &lt;again&gt;." in run("show", path, "--format", "html").out
    assert list(ff.load(path, {"customs.misdeal.enabled": False}).settings["customs"]) == ["stakes"]
