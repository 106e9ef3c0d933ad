"""`edit`, and the schema line that `new` writes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from internals import json_schema, library

import fortyfives_rules as ff

TOML = """\ufeff# Nana's
name = 'The Murphys'
extends = "pei"  # closest

[Deal]
kitty = "4"   # Joe's idea
cut = "no"

[house_rules."Joe's Rule"]
when = { score = { at_least = 100, below = 115 } }  # ahead
then = { min_bid = 20 }""".replace("\n", "\r\n")
YAML = """\
# Nana's
name: The Murphys
extends: pei  # closest
Deal:
    kitty:   4   # Joe's idea
    cut: no
House Rules:
    Joe's Rule:
        when: {score: {at_least: 100, below: 115}}  # ahead
        then:
            min_bid: 20
"""


@pytest.fixture(params=[("ours.toml", TOML), ("ours.yaml", YAML)], ids=["toml", "yaml"])
def file(request, run):
    name, text = request.param
    Path(name).write_bytes(text.encode())
    return Path(name)


@pytest.mark.parametrize(
    ("key", "new", "old"),
    [
        ("deal.kiddie", "2", "4"),
        ("deal.cut", "true", "false"),
        ("name", "The Ryans", "The Murphys"),
        ("extends", "merrimack-valley", "pei"),
        ("house_rules.joe's-rule.when.score.at_least", "90", "100"),
        ("house_rules.Joe's Rule.then.min_bid", "25", "20"),
    ],
)
def test_setting_a_value_and_setting_it_back_gives_the_same_bytes(run, file, key, new, old):
    before = file.read_bytes()
    assert run("edit", file, "--set", f"{key}={new}").status == 0
    lines = zip(before.splitlines(), file.read_bytes().splitlines(), strict=True)
    assert sum(one != other for one, other in lines) == 1
    run("edit", file, "--set", f"{key}={old}")
    assert file.read_bytes() == before
    assert [path.name for path in Path().iterdir()] == [file.name]


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("match.target", "120"),
        ("deal.reserve", "1"),
        ("description", "On Fridays: #1"),
        ("trump.chosen_by", "turn-up"),
        ("by_players.6.table.teams", "3"),
        ("auction.bids", "20,25,30"),
        ('house_rules."No. 2"', "{ when = { tricks = 5 }, then = { add = 10 } }"),
    ],
)
def test_setting_and_unsetting_gives_the_same_bytes(run, file, key, value):
    before = file.read_bytes()
    assert run("edit", file, "--set", f"{key}={value}").status == 0
    assert file.read_bytes() != before
    run("edit", file, "--unset", key)
    assert file.read_bytes() == before


def test_it_says_what_changed_in_players_words(run, file):
    said = run("edit", file, "--set", "deal.kiddie=2", "--unset", "house_rules.joe's rule").words
    assert "Cards in the kiddie: 2. It was: 4." in said and "a kiddie of 2 cards" in said
    assert "House rule “Joe's Rule” is taken out." in said
    assert ff.load(file) == ff.load("pei", {"deal.kiddie": 2})
    assert "# ahead" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["--set", "deal.kiddie=9"], 1, "from 0 to 5"),
        (["--set", "deal.kidie=2"], 1, 'did you mean "kiddie"'),
        (["--set", "match.target=90", "--set", "table.players=5"], 1, "it is as it was"),
        (["--set", "extends=nowhere"], 1, "no ruleset called"),
        (["--unset", "kidie"], 2, 'did you mean "deal.kiddie"'),
        (["--unset", "deal.cut", "--set", "Deal.Cut=true"], 2, "both --set and --unset"),
        (["--unset", "match.target"], 0, "nothing to unset"),
        (["--set", "deal.cut=off"], 0, "Nothing was changed"),
    ],
)
def test_the_file_is_left_untouched(run, file, arguments, status, words):
    before = file.read_bytes(), file.stat().st_mtime_ns
    ran = run("edit", file, *arguments)
    assert ran.status == status and words in ran.words
    assert (file.read_bytes(), file.stat().st_mtime_ns) == before


@pytest.mark.parametrize(
    ("change", "score"),
    [
        (".above=90", {"above": 90, "below": 115}),
        (".below=any", {"at_least": 100}),
        ("=105", 105),
        ("=[100,105]", [100, 105]),
    ],
)
def test_a_range_is_changed_as_set_changes_it_for_a_day(run, file, change, score):
    run("edit", file, "--set", f"house_rules.joe's rule.when.score{change}")
    assert ff.load(file).settings["house_rules"]["joe's-rule"]["when"] == {"score": score}


def test_a_mistake_can_be_mended(run):
    Path("ours.toml").write_text("[deal]\nkidie = 2\ncut = 'perhaps'  # Ask Mary\n")
    assert "Mended" in run("edit", "ours.toml", "--unset", "deal.kidie", "--set", "deal.cut=no").out
    assert Path("ours.toml").read_text() == "[deal]\ncut = 'no'  # Ask Mary\n"


@pytest.mark.parametrize(
    ("text", "words"), [("name = Ours", "ours.toml:1"), ("", "empty"), ("%PDF", "a PDF")]
)
def test_a_file_that_cannot_be_read_is_said_to_be(run, text, words):
    Path("ours.toml").write_text(text)
    ran = run("edit", "ours.toml", "--set", "deal.cut=true", "--unset", "name")
    assert ran.status and words in ran.words and Path("ours.toml").read_text() == text


def test_an_own_game_is_found_by_name_and_a_bundled_one_is_refused(run):
    library.user_folder().mkdir(parents=True)
    (library.user_folder() / "ours.toml").write_text("name = 'Friday'\n")
    run("edit", "friday", "--set", "match.target=90")
    assert ff.load("ours").model.match.target == 90
    assert "new ours.toml --extends pei" in run("edit", "pei", "--set", "deal.cut=true").words


def test_edits_made_at_once_are_all_kept(file):
    sets = ["match.target=90", "deal.kiddie=2", "play.renege=none", "series.first_to=2"]
    command = [sys.executable, "-m", "fortyfives_rules", "edit", file, "--set"]
    running = [subprocess.Popen([*command, each], stdout=subprocess.DEVNULL) for each in sets]
    assert [each.wait() for each in running] == [0] * 4
    rules = ff.load(file).model
    found = rules.match.target, rules.deal.kiddie, rules.play.renege, rules.series.first_to
    assert found == (90, 2, (), 2)


def test_the_questions_offer_the_files_own_answers(run, file):
    before = file.read_bytes()
    ran = run("edit", file, typing=[""] * 30)
    assert "[The Murphys]" in ran.out and "closest" not in ran.out
    assert "Nothing was changed" in ran.out and file.read_bytes() == before
    run("edit", file, typing=["", "", "", "2", *[""] * 30])
    assert file.read_bytes() == before.replace(b'"4"', b'"2"').replace(b" 4 ", b" 2 ")


def test_stopping_the_questions_writes_nothing(run, file):
    before = file.read_bytes()
    assert run("edit", file, typing=["Another name"]).status == 130
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "start"), [("a/b.toml", "#:schema "), ("b.yaml", "# yaml-language-server: $schema=")]
)
def test_new_names_a_schema_beside_the_file(run, name, start):
    run("new", name, "--set", "deal.cut=true")
    line = Path(name).read_text(encoding="utf-8").partition("\n")[0]
    schema = Path(name).parent / line.removeprefix(start)
    assert json.loads(schema.read_text(encoding="utf-8")) == json.loads(json.dumps(json_schema()))
    assert run("validate", ".", "--quick").err == ""


def test_a_path_with_a_control_character_gets_the_hint_about_backslashes(run):
    Path("ours.toml").write_text('extends = "C:\\rules\\friday.toml"')
    assert "a backslash has a special meaning" in run("validate", "ours.toml").words


def test_new_finds_a_game_by_letters_numbers_and_words(run):
    typing = ["4", "what?", "each alone", "back", "In 2 pairs", "?", "stop", "no", "stop", "yes"]
    ran = run("new", "ours.toml", "--find", typing=[*typing, "Friday", "", ""])
    assert ran.status == 0 and "Please type a letter from a to" in ran.out
    assert "This was assumed:" in ran.out and "The winning score: 120" in ran.out
    rules = ff.load("ours.toml")
    assert (rules.name, rules) == ("Friday", ff.load())


def test_edit_and_explain_ask_the_same_questions_from_given_rules(run, file):
    before, typing = file.read_bytes(), ["5", "each alone", "stop", "yes"]
    assert "players = 5" in run("explain", "--find", "-r", file, typing=typing).out
    assert run("edit", file, "--find", typing=typing[:2]).status == 130
    assert file.read_bytes() == before
    assert "5 players, each alone" in run("edit", file, "--find", typing=typing).words
    assert file.read_bytes().startswith(before) and ff.load(file).sides == 5


def test_enter_at_every_question_changes_nothing(run):
    Path("ours.toml").write_text(text := 'name = "Ours"\nextends = "merrimack-valley"\n')
    ran = run("edit", "ours.toml", typing=[""] * 40)
    assert "back to zero" in ran.words and Path("ours.toml").read_text() == text
