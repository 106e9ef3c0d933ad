"""Rules in a link: what goes in comes out, and nobody can use one to reach a file."""

import textwrap
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path
from urllib.parse import quote

import pytest
from internals import library, user_folder
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.editor.sharing import make_link

OURS = """\
# Mary's phone: 555 0100
name = "Friday Night"
extends = "pei"
deal.kiddie = 2
[house_rules.three-sets]
when = { sets = 3 }
then = { outcome = "lose" }
"""
APP = "https://example.org/cards/"


def link_of(text, version=1):
    """As the manual gives the format."""
    packed = zlib.compress(text.encode() if isinstance(text, str) else text)
    return f"{APP}#rules={version}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def text_of(link):
    return zlib.decompress(urlsafe_b64decode(link.split("#rules=1.")[1] + "==")).decode()


@pytest.fixture
def ours(run):
    Path("ours.toml").write_text(OURS, encoding="utf-8")
    return run("link", "ours.toml", "--app", APP).out.strip()


def test_a_link_has_the_changes_to_a_bundled_game_and_no_comment(ours):
    assert ours.startswith(f"{APP}#rules=1.") and len(ours) < 400
    assert 'extends = "bundled:pei"' in text_of(ours) and "555" not in text_of(ours)
    assert ff.load(ours) == ff.load("ours.toml") and ff.load(ours).name == "Friday Night"


@pytest.mark.parametrize("name", library.bundled())
def test_a_bundled_game_goes_through_a_link(name):
    assert ff.load(make_link(ff.load(name))) == ff.load(name)


@pytest.mark.parametrize("seed", range(15))
def test_any_rules_go_through_a_link(seed):
    link = make_link(random_rules(seed))
    assert ff.load(link) == random_rules(seed) and link[-1].isalnum()


def test_a_link_stands_alone_though_its_file_builds_on_another(run, ours):
    Path("child.toml").write_text('extends = "ours.toml"\nmatch.target = 90\n')
    link, rules = run("link", "child.toml").out.strip(), ff.load("child.toml")
    Path("ours.toml").unlink()
    assert link.startswith("fortyfives:#rules=") and ff.load(link) == rules


def test_the_rules_for_other_numbers_of_players_go_too(run):
    Path("ours.toml").write_text('extends = "pei"\n[by_players.6]\nmatch.target = 60\n')
    link = run("link", "ours.toml").out.strip()
    assert "60" in run("show", link, "--players", 6).out
    assert ff.load(link, {"table.players": 6}) == ff.load("ours.toml", {"table.players": 6})


@pytest.mark.parametrize(
    "command",
    [
        "show {}",
        "validate {}",
        "diff pei {}",
        "play -r {} --seed 1",
        "score {}",
        "learn {}",
        "explain kiddie -r {}",
        "ask trick 5H JH --trump H -r {}",
        "simulate {} --matches 1",
        "link {}",
        "new kept.toml --extends {}",
    ],
)
def test_a_command_takes_a_link_for_a_ruleset(run, ours, command):
    typing = [""] * 40 if command.startswith("new") else ["quit"]
    ran = run(*command.format(ours).split(), typing=typing)
    assert ran.status == 0, ran.words
    if command.startswith("new"):
        assert ff.load("kept.toml") == ff.load("ours.toml")


@pytest.mark.parametrize(
    "untidy",
    [
        lambda link: f"Here are our rules: {link} See you Friday!",
        lambda link: f"<{link}>",
        lambda link: f"{link}.",
        lambda link: f"  {link}\r\n",
        lambda link: "\r\n> ".join(textwrap.wrap(link, 72, break_on_hyphens=False)),
        lambda link: f"https://mail.example.org/?url={quote(link, safe='')}&id=7",
        lambda link: link.replace("#", "?fbclid=abc#"),
    ],
)
def test_a_link_is_read_as_it_is_really_pasted(ours, untidy):
    assert ff.load(untidy(ours)) == ff.load("ours.toml")


def test_a_link_that_is_cut_short_or_changed_is_never_other_rules(ours):
    start = ours.index("1.") + 2
    for place in range(start, len(ours) - 3, 5):
        changed = ours[:place] + ("A" if ours[place] != "A" else "B") + ours[place + 1 :]
        for link in (ours[:place], changed):
            assert [it.code for it in ff.validate(link)] == ["link-damaged"]


@pytest.mark.parametrize(
    ("link", "code"),
    [
        (APP, "not-a-link"),
        (f"{APP}#rules=", "link-damaged"),
        (link_of(b"\xff\xfe"), "link-damaged"),
        (link_of(OURS, version=2), "link-too-new"),
        (link_of("#" * 65537), "link-too-large"),
        (link_of(b"\0" * 20_000_000), "link-too-large"),
        (link_of('extends = "secret.toml"'), "link-names-a-file"),
        (link_of('extends = "secret"'), "link-names-a-file"),
        (link_of('extends = "pei"'), "link-names-a-file"),
        (link_of('Extends = "secret.toml"'), "link-names-a-file"),
        (link_of('extends = "bundled:../../secret"'), "link-names-a-file"),
        (link_of(f"extends = '{link_of('')}'"), "link-names-a-file"),
        (link_of('aliases = ["pei"]'), "link-names-a-file"),
    ],
    ids=range(13),
)
def test_what_a_link_may_not_be(run, link, code):
    user_folder().mkdir(parents=True)
    for folder in (Path(), user_folder()):
        (folder / "secret.toml").write_text('name = "Private"')
    ran = run("validate", link, "--json")
    assert ran.status == 1 and [it["code"] for it in ran.json] == [code]
    assert "Private" not in ran.words


def test_a_fault_in_the_rules_is_told_without_the_whole_link(run):
    ran = run("show", link_of("deal.kidie = 2"))
    assert ran.status == 1 and "the link" in ran.err and "kiddie" in ran.err
    assert "#rules" not in ran.words


def test_diff_does_not_call_a_game_by_its_whole_link(run):
    one, other = (make_link(ff.load("pei", {"deal.kiddie": size})) for size in (1, 2))
    assert run("diff", "pei", one, "--json").json["rulesets"] == ["pei", "the link"]
    assert "the second link" in run("diff", one, other).out


def test_a_link_cannot_be_changed_in_place(run, ours):
    assert run("edit", ours, "--set", "deal.kiddie=3").status != 0
    assert run("ask", "trick", "5H", "JH", "--trump", "H", "-r", ours, "--keep", "x").status != 0
    assert [path.name for path in Path().iterdir()] == ["ours.toml"]


def test_the_apps_address_must_be_one(run):
    ran = run("link", "pei", "--app", "example.org")
    assert ran.status == 2 and "https://" in ran.words
