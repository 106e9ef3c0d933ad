"""What release 1.0 made public. Later releases must pass all in this folder unedited."""

import runpy
import tomllib
from pathlib import Path

import pytest

import fortyfives_rules as ff

HERE = Path(__file__).parent
SAMPLES = HERE / "format-1"


def test_the_program_runs(capsys):
    runpy.run_path(str(HERE / "program_1_0.py"))
    assert capsys.readouterr().out.startswith("ok")


def within(part, whole):
    if isinstance(part, dict):
        return all(key in whole and within(value, whole[key]) for key, value in part.items())
    return part == whole


def test_a_standalone_file_opens_whole():
    path = SAMPLES / "rules-auction.toml"
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    del written["format"], written["extends"]
    assert within(written, ff.load(path).settings)


def test_a_file_of_differences_opens_whole():
    expected = {
        "table": {"players": 3, "teams": "none"},
        "deal": {"packets": "dealers-choice"},
        "trump": {"chosen_by": "turn-up"},
        "robbing": {"holder": "may", "dealer": "must", "penalty": "cannot-win"},
        "play": {"trump_in": "none", "renege": "none"},
        "scoring": {"trick": 5, "best_trump_bonus": 0},
        "match": {"hands": 3},
    }
    assert within(expected, ff.load(SAMPLES / "rules-turn-up.yaml").settings)


@pytest.mark.parametrize(
    ("name", "scores", "winner"),
    [("typed-turn-up", [20, 10], None), ("typed-auction", [25, 5], 0)],
)
def test_typed_records_open(run, name, scores, winner):
    expected = {"scores": scores, "winner": winner, "hands_played": 1}
    assert within(expected, run("replay", SAMPLES / f"{name}.toml", "--json").json)


@pytest.mark.parametrize("name", ["saved-auction", "saved-turn-up", "saved-mid-hand"])
def test_saved_matches_open_with_the_scores_they_were_saved_with(name):
    path = SAMPLES / f"{name}.toml"
    noted = path.read_text(encoding="utf-8").split("# Scores now: ")[1:]
    game = ff.load_match(path)
    assert game.hands_played == len(noted) > 0
    assert ", ".join(map(str, game.scores)) == noted[-1].splitlines()[0]


def test_a_match_saved_in_mid_hand_resumes_at_its_decision():
    game = ff.load_match(SAMPLES / "saved-mid-hand.toml")
    assert (game.turn, game.view(0).phase, game.outcome) == (0, "discard", None)


RULES = "--ruleset -r --set"
MEASURE = "--matches --seed --jobs --max-deals --json --set"
FLAGS = {
    "": "--version --install-completion",
    "play": f"{RULES} --seed --watch --humans --names --bots --plain --fast --no-reactions --save "
    "--resume --players --cutthroat --kiddie --kitty --classical --no-renege "
    "--no-thirty-for-sixty --back-to-zero --target",
    "replay": "--json",
    "list": "",
    "show": "--format --origins --set",
    "diff": "--set",
    "explain": "",
    "schema": "",
    "new": "--extends --set --force",
    "validate": "--json --strict --set",
    "ask legal": f"{RULES} --hand --led --trump --demoted --json",
    "ask trick": f"{RULES} --trump --demoted --json",
    "ask score": f"{RULES} --trick-winners --scores --bidder --bid --best-trump-side --best-trump "
    "--trump --sets --hand-number --cannot-win --json",
    "simulate": f"{MEASURE} --bots",
    "duel": f"{MEASURE} {RULES}",
}


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(run, command):
    ran = run(*command.split(), "--help")
    assert ran.status == 0
    assert set(FLAGS[command].split()) <= set(ran.out.replace(",", " ").split())


def fields(value, above=""):
    if isinstance(value, list):
        return {field for item in value for field in fields(item, above)}
    if not isinstance(value, dict):
        return set()
    below = {field for key, each in value.items() for field in fields(each, f"{above}{key}.")}
    return below | {above + key for key in value}


COLUMN = (
    "name bots sides matches unfinished hands_histogram hands_per_match.value hands_per_match.low "
    "hands_per_match.high hands_per_match.differs first_dealer_wins comebacks reneges_per_hand "
    "redeals back_to_zero bids.15.taken bids.15.made house_rules.sweep"
)
AUCTION = SAMPLES / "rules-auction.toml"
JSON = [
    (["validate", "pei", "--set", "x=1"], "severity file line column key message"),
    (
        ["replay", SAMPLES / "typed-auction.toml"],
        "ruleset names scores winner finished hands_played",
    ),
    (
        ["ask", "legal", "--hand", "5S", "--trump", "S"],
        "legal cards.card cards.legal cards.reason cards.setting",
    ),
    (["ask", "trick", "5S", "2S", "--trump", "S"], "winner card reason setting"),
    (
        [
            "ask",
            "score",
            "-r",
            "irish-110",
            "--trick-winners=AAAAA",
            "--best-trump-side=A",
            "--bidder=A",
            "--bid=30",
        ],
        "scores winner made reason setting lines.side lines.points lines.kind lines.setting "
        "house_rules.rule house_rules.side house_rules.effect house_rules.value",
    ),
    (
        ["simulate", AUCTION, "--matches", 1, "--bots", "random", "--max-deals", 3],
        "seed max_deals " + " ".join(f"rulesets.{field}" for field in COLUMN.split()),
    ),
    (["simulate", "pei", "--matches", 1], "rulesets.stuck_dealers"),
    (
        ["duel", "random", "random", "--matches", 2, "--max-deals", 3],
        "ruleset bots sides seed max_deals matches unfinished hands net_points_per_hand.value "
        "matches_won.low matches_won.high",
    ),
]


@pytest.mark.parametrize(("command", "expected"), JSON)
def test_json_fields(run, command, expected):
    assert set(expected.split()) <= fields(run(*command, "--json").json)
