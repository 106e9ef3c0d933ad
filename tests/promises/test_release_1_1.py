"""What release 1.1 made public, or stored. Later releases must pass it unedited."""

import runpy
import shutil
import socket
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import yaml
from test_release_1_0 import fields, within

import fortyfives_rules as ff

HERE = Path(__file__).parent


@pytest.fixture
def samples(tmp_path):
    """A copy, since opening a pad or a tournament may save it."""
    return shutil.copytree(HERE / "release-1.1", tmp_path / "samples")


def test_the_program_runs(capsys):
    runpy.run_path(str(HERE / "program_1_1.py"))
    assert capsys.readouterr().out.startswith("ok")


@pytest.mark.parametrize("name", ["called.toml", "pool.yaml", "stock.toml", "at-once.toml"])
def test_rules_files_open_whole(samples, name):
    path = samples / f"rules-{name}"
    read = tomllib.loads if name.endswith("toml") else yaml.safe_load
    written = read(path.read_text(encoding="utf-8"))
    del written["format"], written["extends"]
    assert within(written, ff.load(path).settings)


@pytest.mark.parametrize("name", ["called", "pool", "stock"])
def test_saved_matches_open_with_the_scores_they_were_saved_with(run, samples, name):
    path = samples / f"saved-{name}.toml"
    noted = path.read_text(encoding="utf-8").split("# Scores now: ")[-1].splitlines()[0]
    replayed = run("replay", path, "--json").json
    assert (", ".join(map(str, replayed["scores"])), replayed["finished"]) == (noted, True)
    if name == "called":
        assert (replayed["matches_won"], replayed["series_winner"]) == ([0, 0, 0, 2, 0], 3)


@pytest.mark.parametrize(
    ("name", "scores", "hands"),
    [("auction", [80, -15], 3), ("pool", [-2, 15, -13], 3), ("called", [25, 5, 20, 0, -10], 1)],
)
def test_pads_open_whole(run, samples, name, scores, hands):
    pad = run("score", "--resume", samples / f"pad-{name}.toml", "--json").json
    assert (pad["scores"], len(pad["hands"])) == (scores, hands)


@pytest.mark.parametrize(
    ("name", "wins"),
    [
        ("round-robin", {"Aces": 1, "Bowers": 0, "Jinks": 1, "Kiddies": 0, "Latecomers": 0}),
        ("progressive", {"Aces": 4, "Bowers": 1, "Jinks": 1, "Kiddies": 0}),
        ("rotation", {"Aces": 1, "Bowers": 1, "Jinks": 0, "Kiddies": 0}),
        ("knockout", {"Aces": 0, "Bowers": 1, "Jinks": 0, "Kiddies": 1}),
    ],
)
def test_tournaments_open_whole(run, samples, name, wins):
    path = samples / f"night-{name}.toml"
    written = tomllib.loads(path.read_text(encoding="utf-8"))["rounds"]
    rounds = run("tournament", "seating", path, "--json").json["rounds"]
    for theirs, ours in zip(written, rounds, strict=True):
        assert [it["sides"] for it in ours["tables"]] == [it["sides"] for it in theirs["tables"]]
    standings = run("tournament", "standings", path, "--json").json["standings"]
    assert {row["name"]: row["wins"] for row in standings} == wins
    dropped = [row["name"] for row in standings if row["dropped"]]
    assert dropped == ["Kiddies"] * (name == "round-robin")


def test_a_phone_comes_back_to_its_seat(samples, home):
    """By the link and cookie that it kept. The pages themselves are private."""
    if sys.platform != "linux" or not find_spec("uvicorn"):
        pytest.skip("needs the web extra, and Linux's data folder")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    shutil.copytree(samples / "matches", home / "data/fortyfives/matches")
    shutil.copytree(samples / "serve", home / f"data/fortyfives/serve/{port}")
    cookie = f"fortyfives-{port}={(samples / 'guests-cookie.txt').read_text().strip()}"
    command = [sys.executable, "-m", "fortyfives_rules", "serve", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stdout if "http://127.0.0.1" in line)
            request = Request(
                f"http://127.0.0.1:{port}/table/9d8e6facfa0c", headers={"Cookie": cookie}
            )
            with build_opener(ProxyHandler({})).open(request) as answer:
                page = answer.read().decode()
        finally:
            server.kill()
    assert tomllib.loads((samples / "serve/keys.toml").read_text())["host"] in link
    assert all(card in page for card in ("ace of spades", "seven of diamonds", "three of clubs"))


RULES = "--ruleset -r --set"
RANKING = "--rank-by --tie-breaks --share-places --no-share-places"
FLAGS = {
    "play": "--scores --pace --play-forced",
    "serve": f"{RULES} --lan --port --no-browser",
    "learn": f"{RULES} --players --seed --plain --fast --pace",
    "score": f"{RULES} --names --scores --players --save --resume --json --plain",
    "review": "--format --seat --all --json --plain --output -o",
    "replay": "--plain",
    "stats": "--json --plain",
    "show": "--ruleset -r --players --plain --output -o",
    "simulate": "--ruleset -r --players",
    "duel": "--players",
    "validate": "--quick",
    "ask legal": "--called --trick",
    "ask score": "--players --tricks --partner --dealer --best-trump-trick",
    "tournament new": f"{RULES} {RANKING} --format --entrants --rounds --seed --title --column "
    "--from --top --players",
    "tournament seating": "--round --by-name --json",
    "tournament result": "--winner",
    "tournament card": "--played",
    "tournament standings": f"{RANKING} --csv --json",
    "tournament add": "--from-round",
    "tournament drop": "--from-round",
    "tournament rename": "",
    "tournament print": "--round --output -o",
    "tournament run": "--cards",
}


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(run, command):
    ran = run(*command.split(), "--help")
    assert ran.status == 0
    assert set(FLAGS[command].split()) <= set(ran.out.replace(",", " ").split())


def each(above, names):
    return " ".join(f"{above}.{name}" for name in names.split())


JSON = {
    "score --resume pad-auction.toml": "names scores winner matches_won series_winner refused "
    + each("hands", "match number line points scores made"),
    "tournament seating night-round-robin.toml": each("rounds", "number sitting_out ")
    + " "
    + each("rounds.tables", "number sides dealer result.scores result.winner"),
    "tournament standings night-round-robin.toml": "final "
    + each(
        "standings", "name place wins points difference played byes with_byes prize tied dropped"
    ),
    "ask score -r spoil-five --trick-winners=ABCAB --dealer=A": "pool",
    "simulate spoil-five --matches=2": each("rulesets", "spoilt jinks.taken jinks.made first_to"),
    "simulate nova-scotia-five --matches=1 --max-deals=2": "rulesets.bidder_alone",
}


@pytest.mark.parametrize("command", JSON)
def test_json_fields(run, samples, monkeypatch, command):
    monkeypatch.chdir(samples)
    assert set(JSON[command].split()) <= fields(run(*command.split(), "--json").json)


def test_json_fields_of_stats(run):
    options = [
        "-r",
        "irish-25",
        "--players",
        "2",
        "--names",
        "Ann",
        "--seed",
        "1",
        "--plain",
        "--target",
        "5",
    ]
    every_card = [str(card) for card in ff.load().deck]
    run("play", *options, typing=["decline", "yes", *every_card, "yes"] * 6)
    expected = {"name", "matches", "won", "bids", "made", "rulesets", "opponents"}
    assert expected <= fields(run("stats", "--json").json)


@pytest.mark.skipif(not find_spec("numba"), reason="needs the expert extra")
def test_json_fields_of_a_review(run):
    reviewed = run("review", HERE / "format-1/typed-auction.toml", "--json").json
    expected = f"ruleset names seats hands {each('decisions', 'seat move best loss mistake')}"
    assert set(expected.split()) <= fields(reviewed)
