import os
import subprocess
import sys
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest
from internals import SETTINGS, library

import fortyfives_rules as ff
from fortyfives_rules.cli import options


def own_file(name, text):
    library.user_folder().mkdir(parents=True, exist_ok=True)
    (library.user_folder() / name).write_text(text)


def test_list_groups_the_games_and_shows_the_users_own(run):
    own_file("Our Game.yaml", "extends: pei\ndescription: '[/x] \\e'\n")
    own_file("broken.toml", "kidie = 2")
    own_file("pei.toml", "name = 'x'")
    auction, turn_up, own, _ = run("list").out.split("\n\n")
    assert "nova-scotia-125" in auction and "nova-scotia-auction" in auction
    assert "  nova-scotia " in turn_up and "canadian" in turn_up
    assert "our-game" in own and "[/x]" in own and "has faults" in own
    assert "  pei " in own and "  bundled:pei " in auction
    assert run("show", "our game").status == 0


def test_validate_reports_every_fault_in_a_folder(run):
    Path("rules/old").mkdir(parents=True)
    Path("rules/good.toml").write_text("deal.kiddie = 2\n")
    Path("rules/old/bad.yaml").write_text("deal:\n  kidie: 2\ntable:\n  players: 11\n")
    ran = run("validate", "rules")
    assert ran.status == 1
    assert '^^^^^ did you mean "kiddie"?' in ran.out and "bad.yaml: 2 errors" in ran.out
    assert 'good.toml: ok. It has no "extends", so it builds on merrimack-valley' in ran.out
    found = [(d["key"], d["line"], d["column"]) for d in run("validate", "rules", "--json").json]
    assert found == [("deal.kidie", 2, 3), ("table.players", 4, 12)]


def test_strict_fails_on_warnings(run):
    Path("odd.toml").write_text("scoring.back_to_zero = 120\n")
    assert [run("validate", "odd.toml", *flag).status for flag in ([], ["--strict"])] == [0, 1]
    assert run("validate", "--strict", library.BUNDLED).status == 0


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        (["show", "nova-scota"], 1, 'did you mean "nova-scotia"'),
        (["show", "pei", "--set", "deal.kiddie=9"], 1, "from 0 to 5"),
        (["show", "pei", "--set", "kiddie"], 2, "KEY=VALUE"),
        (["show", "pei", "--format", "pdf"], 2, "markdown"),
        (["explain", "kidie"], 2, 'did you mean "deal.kiddie"'),
        (["validate", "."], 1, "holds no rules files"),
        (["replay", "none.toml"], 1, "no such file"),
        (["ask", "legal", "--hand", "5S 5S", "--trump", "S"], 2, "given twice"),
        (["ask", "trick", "5X", "--trump", "S"], 2, "not a card"),
        (["ask", "score", "--trick-winners", "A,A,B,B,C"], 2, '"C" is not a side'),
        (["ask", "score", "--trick-winners", "AABBA"], 2, "needs a bidder and a bid"),
        (["ask", "score", "-rcanadian", "--tricks=5,0", "--best-trump-side=B"], 2, "took none"),
        (["ask", "score", "-r", "irish-45", "--trick-winners=AAABB"], 2, "best trump"),
        (["ask", "score", "--trick-winners=us,them"], 2, '"US" is not a side'),
        (["duel", "standard", "exprt"], 2, 'did you mean "expert"'),
        (["new", "ours.docx"], 2, ".toml or .yaml"),
    ],
)
def test_mistakes_get_their_cause_and_status(run, args, status, words):
    ran = run(*args)
    assert ran.status == status and words in ran.words


@pytest.mark.parametrize("form", ["toml", "yaml", "json"])
@pytest.mark.parametrize("game", ["merrimack-valley", "irish-110", "irish-25", "pei-rec-hall"])
def test_shown_settings_load_back(run, game, form):
    Path(f"copy.{form}").write_text(run("show", game, "--format", form).out, encoding="utf-8")
    assert ff.load(f"copy.{form}") == ff.load(game)
    assert ff.validate(f"copy.{form}") == []


def test_origins_name_the_file_and_line(run):
    Path("ours.toml").write_text("\n[deal]\nkitty = 2\n")
    ran = run("show", "ours.toml", "--origins", "--set", "match.target=150")
    origins = {line.split()[0]: line.split()[-1] for line in ran.out.splitlines() if "#" in line}
    assert (origins["kiddie"], origins["target"]) == ("ours.toml:3", "--set")
    assert origins["only_over"].startswith("rulesets/merrimack-valley.toml:")
    assert "builds on merrimack-valley" in ran.err
    assert "builds on merrimack-valley" in run("show", "ours.toml").out


@pytest.mark.parametrize(
    ("setting", "value"),
    [("15,20", [15, 20]), ("[15, 20]", [15, 20]), ("[30, 30 for 60]", [30, "30 for 60"])],
)
def test_set_takes_lists_as_a_shell_leaves_them(run, setting, value):
    ran = run("show", "--format", "json", "--set", f"auction.bids={setting}")
    assert ran.json["auction"]["bids"] == value


def test_diff(run):
    ran = run("diff", "pei", "pei", "--set", "play.renege=none")
    assert "No card may renege" in ran.words and "You must play the" in ran.words
    assert "play the same game" in run("diff", "canadian", "Nova Scotia").out


def test_explain(run):
    words = run("explain", "Play.Trump-In").words
    assert '"any", "top-trumps" or "none"' in words and 'Default: "top-trumps"' in words
    assert '[play] trump_in = "any"' in words
    assert "Total stage" in run("explain", "house_rules.ours.then.cap").words
    assert set(SETTINGS) <= set(run("explain").out.split())


def test_ask_gives_the_ruling_the_reason_and_the_setting(run):
    legal = run("ask", "legal", "--hand", "9D 3S JS", "--led", "KD", "--trump", "spades", "--json")
    assert legal.json["legal"] == ["9D", "JS"]
    assert legal.json["cards"][1]["setting"] == "play.trump_in"
    trick = run("ask", "trick", "4D 5D 2D AD", "--trump", "S", "-r", "merrimack-classical")
    assert trick.out.startswith("5D") and "[ranking.off_suit]" in trick.words
    hand = ["--scores", "110,0", "--bidder", "B", "--bid", 20, "--best-trump-side", "B"]
    score = run("ask", "score", "-r", "newfoundland-120s", *hand, "--trick-winners", "B,B,B,A,A")
    assert "Side A goes from 110 to 115" in score.out and "Side B goes from 0 to 20" in score.out
    assert '"defenders-stop-at-115": side A could not rise past 115' in score.out


@pytest.mark.parametrize("name", ["ours.toml", "deep/ours.YML"])
def test_new_writes_only_what_was_set(run, name):
    changes = ["deal.kitty=2", "match.target=120", 'name=The "Best" #1 \x1b[0m game']
    assert run("new", name, "--extends", "PEI", *(f"--set={c}" for c in changes)).status == 0
    text = Path(name).read_text(encoding="utf-8")
    assert "kiddie" in text and "120" in text and "renege" not in text and "\x1b" not in text
    assert ff.load(name) == ff.load("pei", {"deal.kiddie": 2})
    assert ff.load(name).name == 'The "Best" #1 \x1b[0m game'


def test_new_overwrites_only_with_force_and_only_with_good_rules(run):
    Path("ours.toml").write_text("precious")
    assert run("new", "ours.toml").status == 2
    assert run("new", "ours.toml", "--force", "--set", "deal.kiddie=9").status == 1
    assert Path("ours.toml").read_text() == "precious"
    assert run("new", "ours.toml", "--force").status == 0
    assert ff.load("ours.toml") == ff.load()


def test_new_extends_a_path_relative_to_the_new_file(run):
    Path("base.toml").write_text("deal.kiddie = 1\n")
    run("new", "club/ours.toml", "--extends", "base.toml")
    assert tomllib.loads(Path("club/ours.toml").read_text())["extends"] == "../base.toml"
    assert run("new", "club/base.toml", "--extends", "base.toml").status == 0
    assert run("new", "base.toml", "--extends", "base.toml", "--force").status == 2


def program(*args, **environment):
    command = [sys.executable, "-m", "fortyfives_rules", *args]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def test_version():
    assert program("--version").stdout.decode().split() == ["fortyfives", ff.__version__]


def test_completion_offers_ruleset_names():
    own_file("pei-ours.toml", "extends = 'pei'")
    assert options.ruleset_names("PEI-") == ["pei-rec-hall", "pei-tignish", "pei-ours"]
    words = {"COMP_WORDS": "fortyfives play -r irish-1", "COMP_CWORD": "3"}
    assert program(_FORTYFIVES_COMPLETE="complete_bash", **words).stdout.split() == [b"irish-110"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_suit_symbols_gets_letters_and_files_stay_utf8(encoding):
    assert b"5S JS AH AS" in program("show", PYTHONIOENCODING=encoding).stdout
    assert "A♥".encode() in program("show", "--format", "html", PYTHONIOENCODING=encoding).stdout


def test_a_closed_pipe_is_quiet():
    command = [sys.executable, "-m", "fortyfives_rules", "play", "--watch", "--bots", "random"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_text_in_brackets_stays_text(run):
    assert run("show", "--set", "name=[Club] rules [v2]").out.startswith("[Club] rules [v2]")


def test_new_extends_a_path_from_the_home_folder(run, home):
    (home / "base.toml").write_text("deal.kiddie = 1\n")
    assert run("new", "club/ours.toml", "--extends=~/base.toml").status == 0
    assert ff.load("club/ours.toml").settings["deal"]["kiddie"] == 1


@pytest.mark.parametrize("words", ["too-many-sets", "lose", "defender"])
def test_explain_finds_house_rules_by_a_players_words(run, words):
    ran = run("explain", words)
    assert ran.status == 0 and "when = {" in ran.out and "then = {" in ran.out


@pytest.mark.parametrize("key", [*SETTINGS, "by_players", "customs", "house_rules"])
def test_each_example_is_a_whole_file_that_uses_its_setting(run, key):
    example = run("explain", key).out.partition("Example:")[2]
    example = "\n".join(takewhile(lambda line: not line[:1].strip(), example.splitlines()))
    Path("ours.toml").write_text(example)
    assert key.rpartition(".")[2] in example
    assert ff.validate("ours.toml") == []


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("bagged", "stuck_bid = 15"),
        ("skunk", "[house_rules.skunked]"),
        ("partner", "explain table.teams"),
        ("bidder counts first", "match.ties Who wins"),
        ("by_players.5.table.teams", "[by_players.5]"),
        ("customs", "penalty = { points = 0 }"),
        ("when.score", 'A list means "one of"'),
    ],
)
def test_explain_takes_a_players_words_with_or_without_quotes(run, words, shown):
    assert shown in run("explain", words).words
    assert run("explain", *words.split()) == run("explain", words)


def test_explain_makes_no_wild_guess(run):
    ran = run("explain", "who makes the tea first")
    assert "try other words" in ran.words and "1. Keep it as a custom" in ran.words
    assert run("explain", "tea").status == 2


def test_new_writes_settings_for_other_numbers_of_players(run):
    run("new", "ours.toml", "--set", "by_players.5.table.teams=called")
    assert ff.load("ours.toml", {"table.players": 5}).settings["table"]["teams"] == "called"


def test_new_keeps_a_setting_that_overrules_its_parent_at_another_count(run):
    Path("base.toml").write_text("[by_players.2]\ntable.teams = 'none'\ndeal.kiddie = 5\n")
    run("new", "ours.toml", "--extends", "base.toml", "--set", "deal.kiddie=3")
    assert ff.load("ours.toml", {"table.players": 2}).settings["deal"]["kiddie"] == 3


def test_validate_knows_a_saved_match(run):
    ff.save_match(ff.Game(ff.load(), 1), "m.toml")
    assert "this is a saved match" in run("validate", "m.toml").out


def test_validating_a_folder_passes_over_saved_matches(run):
    Path("matches").mkdir()
    Path("ours.toml").write_text("deal.kiddie = 2\n")
    for path in ("matches/m.toml", "friday.toml"):
        ff.save_match(ff.Game(ff.load(), 1), path)
    ran = run("validate", ".")
    assert (ran.status, len(ran.out.splitlines())) == (0, 1)


def test_matches_that_seldom_end_are_blamed_on_their_rule_unless_quick(run):
    skunked = "house_rules.skunked={when={role='defender',tricks=0},then={add=-60}}"
    harmless = "house_rules.sweep={when={tricks=5},then={add=5}}"
    changes = ["table={players=4,teams='none'}", "match.target=60", skunked, harmless]
    ran = run("new", "ours.toml", *(f"--set={change}" for change in changes))
    assert ran.status == 0 and 'without the house rule "skunked"' in ran.words
    assert run("validate", "ours.toml", "--strict").status == 1
    assert run("validate", "ours.toml", "--strict", "--quick").status == 0


@pytest.mark.parametrize("flag", ["--players=6", "--back-to-zero=77", "--target=5 --kiddie=9"])
def test_a_flag_takes_the_blame_for_what_it_changed(run, flag):
    blamed = flag.split()[-1].partition("=")[0]
    assert f"--> {blamed} " in run("play", *flag.split()).words
