"""What release 1.2 made public, or stored. Later releases must pass it unedited.

The phone app's own storage, `phone-storage.json`, is opened in `tests/web/test_phone_app.py`.
"""

import os
import runpy
import shutil
import socket
import subprocess
import sys
import tomllib
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
import yaml
from test_release_1_0 import fields, within
from test_release_1_1 import each

import fortyfives_rules as ff

HERE = Path(__file__).parent


@pytest.fixture
def samples(tmp_path):
    """A copy, since opening a pad or a tournament may save it."""
    return shutil.copytree(HERE / "release-1.2", tmp_path / "samples")


def test_the_program_runs(capsys):
    runpy.run_path(str(HERE / "program_1_2.py"))
    assert capsys.readouterr().out.startswith("ok")


@pytest.mark.parametrize("name", ["auction.toml", "turn-up.yaml"])
def test_rules_files_open_whole_and_their_examples_hold(run, samples, name):
    path = samples / f"rules-{name}"
    read = tomllib.loads if name.endswith("toml") else yaml.safe_load
    written = read(path.read_text(encoding="utf-8"))
    examples = written.pop("examples")
    del written["format"], written["extends"]
    assert within(written, ff.load(path).settings)
    assert run("validate", path, "--quick").status == 0
    assert all(title in run("show", path).words for title in examples)


def test_an_example_is_still_checked(run, samples):
    path = samples / "rules-auction.toml"
    path.write_text(path.read_text(encoding="utf-8").replace("[30, 25]", "[35, 25]"), "utf-8")
    assert run("validate", path, "--quick").status == 1


def test_a_link_opens_whole(run, samples):
    link = (samples / "link.txt").read_text()
    assert ff.load(link) == ff.load(samples / "rules-auction.toml")
    assert all(it in run("show", link).words for it in ("Friday Night", "A partner may not raise"))


def test_a_series_with_every_new_move_opens(run, samples):
    replayed = run("replay", samples / "saved-series.toml", "--json").json
    assert (replayed["scores"], replayed["matches_won"]) == ([70, -45], [2, 1])


def test_a_match_with_an_undo_stays_off_the_record(run, samples, home):
    (folder := home / "data/fortyfives/matches").mkdir(parents=True)
    shutil.copy(samples / "saved-series.toml", folder)
    (ann,) = run("stats", "--json").json
    assert (ann["matches"], ann["won"], ann["not_counted"]) == (2, 2, 1)
    assert {"rating", "badges"} <= set(ann)


def test_a_pad_that_began_in_mid_match_opens_whole(run, samples):
    pad = run("score", "--resume", samples / "pad-sets.toml", "--json").json
    assert [hand["scores"] for hand in pad["hands"]] == [[5, 15], [15, -10]]


def test_a_double_round_robin_opens_whole(run, samples):
    path = samples / "night-twice-round.toml"
    written = tomllib.loads(path.read_text(encoding="utf-8"))["rounds"]
    rounds = run("tournament", "seating", path, "--json").json["rounds"]
    assert len(rounds) == 6 and rounds[0]["tables"][0]["result"]["scores"] == [125, 80]
    for theirs, ours in zip(written, rounds, strict=True):
        assert [it["sides"] for it in ours["tables"]] == [it["sides"] for it in theirs["tables"]]


def test_the_command_line_reads_a_phones_export(run, samples, tmp_path):
    """The app brings it back in `tests/web/test_saving_everything.py`."""
    shutil.unpack_archive(samples / "phone-export.zip", tmp_path)
    assert ff.load("rules/friday-night.toml") == ff.load(samples / "rules-auction.toml")
    game = ff.load_match(*tmp_path.glob("matches/*"))
    assert {*map(str, game.view(0).hand)} == {"9C", "10C", "QS", "8H"}
    pad = run("score", "--resume", *tmp_path.glob("pads/*"), "--json").json
    assert (pad["names"][0], pad["scores"]) == ("Ó Néill", [25, 5])


def test_a_guest_comes_back_to_a_timed_table_a_shared_pad_and_a_draft(samples, home):
    if sys.platform != "linux" or not find_spec("uvicorn"):
        pytest.skip("needs the web extra, and Linux's data folder")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    data = home.resolve() / "data/fortyfives"
    for folder in ("matches", "pads"):
        shutil.copytree(samples / folder, data / folder)
    own = shutil.copytree(samples / "serve", data / f"serve/{port}")
    # A pad's address comes from its whole path, which was another when the sample was made.
    pad = sha256(os.fsencode(next(data.glob("pads/*")))).hexdigest()[:16]
    next(own.glob("pads/*")).rename(own / f"pads/{pad}.toml")
    cookie = f"fortyfives-{port}={(samples / 'guests-cookie.txt').read_text().strip()}"

    def get(path):
        request = Request(f"http://127.0.0.1:{port}{path}", headers={"Cookie": cookie})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return answer.read().decode()

    command = [sys.executable, "-m", "fortyfives_rules", "serve", "--no-browser", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if "http://127.0.0.1" in line)
            table, shared, draft = map(get, ["/table/0a16516d1026", f"/pad/{pad}", "/rules/backup"])
        finally:
            server.kill()
    assert all(card in table for card in ("six of spades", "three of hearts", "nine of diamonds"))
    assert tomllib.loads(next(own.glob("tables/*")).read_text())["timer"] == 120
    assert "Friday" in shared and "Murphys" in shared and "Friday Night" in draft


FLAGS = {
    "serve": "--public-url",
    "score": "--sets",
    "review": "--force",
    "show": "--force",
    "new": "--find",
    "edit": "--set --unset --find",
    "explain": "--ruleset -r --json --find",
    "diff": "--json --exit-code",
    "list": "--json",
    "link": "--ruleset -r --set --players --app",
    "ask legal": "--played --keep",
    "ask trick": "--keep",
    "ask score": "--keep",
    "ask bid": "-r --set --players --json --keep --bids --scores --sets --hand-number --dealer",
    "tournament new": "--meetings",
    "tournament result": "--force",
    "tournament print": "--force",
    "tournament standings": "--force --output -o",
}


@pytest.mark.parametrize("command", FLAGS)
def test_commands_and_flags(run, command):
    ran = run(*command.split(), "--help")
    assert ran.status == 0
    assert set(FLAGS[command].split()) <= set(ran.out.replace(",", " ").split())


JSON = {
    "validate pei --set x=1": "code",
    "ask bid --bids=15": "seat side is_dealer legal bid bidder "
    + each("calls", "call legal reason setting"),
    "ask score --bidder=A --bid=20 --tricks=3,2 --best-trump-side=A": "counts_as",
    "diff pei merrimack-valley": "rulesets same "
    + each("differences", "id subject first second")
    + " "
    + each("positions", "subject first second"),
    "list": "folder "
    + each("rulesets", "name path bundled default valid title description aliases summary")
    + " "
    + each("rulesets", "kind players sides target hands"),
    "explain we play to 150": "said candidates obstacle",
}


@pytest.mark.parametrize("command", JSON)
def test_json_fields(run, command):
    assert set(JSON[command].split()) <= fields(run(*command.split(), "--json").json)


@pytest.mark.skipif(not find_spec("numba"), reason="needs the expert extra")
def test_json_fields_of_a_review(run):
    reviewed = run("review", HERE / "format-1/typed-auction.toml", "--json").json
    assert {"decisions.suit", "decisions.making"} <= fields(reviewed)
