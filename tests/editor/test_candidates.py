import json
import shlex
import time
from pathlib import Path

import pytest
from internals import DiskLibrary, Editor, library

import fortyfives_rules as ff
from fortyfives_rules.config.lookup.clues import clues
from fortyfives_rules.config.lookup.phrases import data_file
from fortyfives_rules.editor.searching.candidates import offer_for

SEEN = Path(__file__).parents[2] / "benchmarks" / "sentences" / "seen.jsonl"


@pytest.fixture
def candidates(run):
    def candidates(said, game="merrimack-valley"):
        ran = run("explain", "-r", game, "--json", "--", said)
        assert ran.status == 0
        return json.loads(ran.out)["candidates"]

    return candidates


def editing(game="merrimack-valley"):
    editor = Editor(DiskLibrary())
    editor.send("start", {"game": game})
    return editor


def rows(editor, said):
    return [row for group in editor.send("search", {"said": said}).groups for row in group.rows]


@pytest.mark.parametrize(
    ("game", "said", "changes"),
    [
        ("pei", "we play to 150, not 120", {"match.target": 150}),
        ("pei", "two teams of three", {"table.players": 6, "table.teams": 2}),
        ("pei", "three teams of two", {"table.players": 6, "table.teams": 3}),
        ("pei", "you can draw three at most", {"draw.keep_at_least": 2}),
        ("pei", "the ace of hearts can't renege", {"play.renege": "5 J"}),
        ("pei", "the joker beats the five", {"ranking.top_trumps": "Joker 5 J AH"}),
        ("pei", "you don't have to follow suit", {"play.follow_off_suit": False}),
        ("pei", "nobody may open under twenty", {"auction.bids": [20, 25, 30]}),
        ("pei", "a failed 30 bid costs 60", {"auction.contracts.30.if_set": 60}),
        ("pei", "game is 100 and the kitty is 2", {"match.target": 100, "deal.kiddie": 2}),
        ("merrimack-valley", "we don't play 30 for 60", {"auction.bids": [15, 20, 25, 30]}),
        ("newfoundland-120s", "no back door", {"house_rules.out-the-back-door.enabled": False}),
        # This setting has no clues, so it is found by its description alone.
        ("nova-scotia", "the pack is never cut", {"deal.cut": False}),
        # Fifty cards go to the players, which leaves two.
        ("pei", "ten of us in 2 teams", {"table.players": 10, "deal.kiddie": 2}),
    ],
)
def test_the_first_candidate_has_the_sentences_numbers_and_sense(candidates, game, said, changes):
    assert ff.load(game, candidates(said, game)[0]["changes"]) == ff.load(game, changes)


@pytest.mark.parametrize(
    ("said", "when", "then"),
    [
        ("set twice and you lose", {"sets": {"at_least": 2}}, {"outcome": "lose"}),
        (
            "from 100 you don't score unless you set them",
            {"score": {"at_least": 100}, "role": "defender", "result": "made"},
            {"points": 0},
        ),
        ("you can't win unless you take 3 tricks", {"tricks": {"below": 3}}, {"may_win": False}),
        (
            "you must bid 25 when the other team has 100 or more",
            {"rival_score": {"at_least": 100}},
            {"min_bid": 25},
        ),
        ("90 in the hole and you lose", {"new_score": {"at_most": -90}}, {"outcome": "lose"}),
        ("in the hole by over 80, you lose", {"new_score": {"below": -80}}, {"outcome": "lose"}),
        ("at minus a hundred you lose", {"new_score": {"at_most": -100}}, {"outcome": "lose"}),
        ("the first hand counts double", {"hand_number": 1}, {"multiply": 2}),
    ],
)
def test_a_house_rule_is_put_together_from_its_parts(candidates, said, when, then):
    [rule] = candidates(said)[0]["changes"]["house_rules"].values()
    assert rule == {"when": when, "then": then}


def test_a_rule_for_one_number_of_players_leaves_the_others(candidates):
    changes = candidates("with six players the kitty is two cards")[0]["changes"]
    assert changes == {"by_players": {"6": {"deal": {"kiddie": 2}}}}


def test_new_numbers_change_the_games_rule_and_another_rule_goes_beside_it(candidates):
    def rules(said):
        changes = candidates(said, "nova-scotia-auction")[0]["changes"]
        return ff.load("nova-scotia-auction", changes).settings["house_rules"]

    changed = {"when": {"score": {"at_least": 90}}, "then": {"min_bid": 20}}
    assert rules("from 90 you must bid at least 20") == {"no-coasting": changed}
    assert len(rules("you can't bid when you're in the hole")) == 2


def test_a_rule_that_is_not_wanted_is_never_added(candidates):
    found = candidates("no blind bids")
    assert found[0]["kind"] == "already" and found[0]["changes"] is None
    assert not any('"blind": true' in json.dumps(it["changes"]) for it in found)


@pytest.mark.parametrize(
    ("game", "said", "is_so"),
    [
        ("merrimack-valley", "three cards in the kiddie", True),
        ("merrimack-valley", "four cards in the kiddie", False),
        ("newfoundland-120s", "the dealer can hold", True),
        ("merrimack-valley", "the dealer can hold", False),
        ("merrimack-valley", "the dealer may take a turned ace", False),
    ],
)
def test_already_is_said_only_when_true(candidates, game, said, is_so):
    assert (candidates(said, game)[0]["kind"] == "already") == is_so


def test_words_that_a_candidate_passes_over_are_named(candidates):
    custom, *others = candidates("three sets in a row and you lose")
    assert custom["kind"] == "custom"
    assert others and all("in a row" in it["unaccounted"] for it in others)


def test_a_rule_for_another_kind_of_game_is_offered_as_a_custom(run):
    words = run("explain", "the dealer is bagged at 15", "-r", "irish-25").words
    assert "applies only in auction games" in words and "1. Keep it as a custom" in words


def test_a_key_gives_a_plain_explanation(candidates):
    [only] = candidates("play.renege")
    assert (only["kind"], only["setting"], only["changes"]) == ("explanation", "play.renege", None)


@pytest.mark.parametrize(
    "said",
    [
        "no tricks and you lose 10",
        "a blind 25 pays 50",
        "when five play the bidder calls a partner",
        "only the five can renege",
        'Losers buy Ann\'s "best" tea, $5',
    ],
)
def test_the_command_that_explain_shows_takes_the_candidate(run, candidates, said):
    Path("ours.toml").write_text('extends = "pei"\n')
    meant = ff.load("ours.toml", candidates(said, "ours.toml")[0]["changes"])
    shown = run("explain", said, "-r", "ours.toml").out.partition("To take it: fortyfives ")[2]
    assert run(*shlex.split(shown.splitlines()[0])).status == 0
    assert ff.load("ours.toml").settings | {"name": ""} == meant.settings | {"name": ""}


def test_that_command_works_for_a_rule_with_a_dot_in_its_name(run):
    Path("ours.toml").write_text('[house_rules."no. 2"]\nwhen.tricks = 5\nthen.add = 15\n')
    shown = run("explain", "all five tricks earn 20 more", "-r", "ours.toml").out
    assert (
        run(*shlex.split(shown.partition("To take it: fortyfives ")[2].split("\n")[0])).status == 0
    )
    assert Path("ours.toml").read_text().endswith("when.tricks = 5\nthen.add = 20\n")


def test_a_tapped_candidate_is_shown_and_is_applied_only_when_confirmed():
    editor = editing()
    form = editor.send(rows(editor, "no reneging on Sundays")[0].command)
    assert form.preview and form.situation and "sundays" in form.left_out
    assert editor.draft.rules == ff.load()
    editor.send("change", form.where)
    assert editor.draft.rules == ff.load(overrides={"play.renege": "none"})


@pytest.mark.parametrize("game", [*library.bundled()][::4])
def test_every_candidate_can_be_played_in_any_game(game):
    draft = editing(game).draft
    for line in SEEN.read_text(encoding="utf-8").splitlines()[::3]:
        found = offer_for(draft, json.loads(line)["said"]).candidates
        assert 0 < len(found) <= 4
        for changes in filter(None, (it.changes for it in found)):
            codes = {(it.severity, it.code) for it in ff.validate(game, changes, quick=True)}
            assert not any(it == "error" or code == "unwinnable" for it, code in codes), changes


@pytest.mark.parametrize(
    "said",
    [
        "",
        "?!",
        "🂡🂡 ♥",
        "play to " + "9" * 5000,
        "minus 0 in the hole, every 0 hands",
        "no bid 20 25 30 set lose 100 unless " * 300,
        "1 2 3 4 5 " * 1000,
        "\x1b[2J # * ** a/b !no",
    ],
    ids=lambda said: ascii(said[:20]),
)
def test_any_input_is_answered_quickly(said):
    editor, start = editing(), time.process_time()
    rows(editor, said)
    assert time.process_time() - start < 3


@pytest.mark.parametrize("table", ["values", "parts"])
def test_a_clue_that_gives_a_number_has_one_in_each_pattern(table):
    for clue in (it for key in data_file("clues")[table] for it in clues(table, key)):
        assert "#" not in str(clue.gives) or all("#" in it for it in clue.patterns), clue


@pytest.mark.parametrize(
    "said",
    [
        "if you're behind by 60 your made bid pays double",
        "when your side deals and makes the bid you get 5 extra",
        "after you've been set twice you can't bid",
    ],
)
def test_a_condition_that_no_rule_can_test_puts_the_custom_first(candidates, said):
    assert candidates(said)[0]["kind"] == "custom"


@pytest.mark.parametrize("said", ["no reneging", "no kiddie", "no follow suit", "no bagging"])
def test_a_denied_rule_is_not_said_to_be_so_already(candidates, said):
    assert all(it["kind"] != "already" for it in candidates(said))


def test_the_usual_number_of_players_and_an_occasional_one_are_both_offered(candidates):
    found = candidates("when it's just three of us, every man for himself")
    assert [[*it["changes"]] for it in found[:2]] == [["by_players"], ["table"]]


def test_many_rules_in_one_breath_are_asked_for_one_at_a_time():
    many = "we play to 150, the kiddie has four cards, the dealer may hold and three sets lose"
    assert "one at a time" in editing().send("search", {"said": many}).note
    assert not editing().send("search", {"said": "we play to 150, with no kiddie"}).note


def test_rules_are_said_to_be_unsaved_until_they_are_saved():
    editor = editing()
    assert not editor.send("show").is_unsaved
    for target in (150, 200):
        command = rows(editor, f"we play to {target}")[0].command
        assert editor.send(command.replace("ask", "change", 1)).is_unsaved
        editor.send("save")
        assert not editor.send("show").is_unsaved
