import shlex
import shutil
from collections import Counter
from copy import deepcopy
from pathlib import Path

import pytest
from parties import (
    Entrant,
    PartyFormat,
    Season,
    add,
    drop,
    enter,
    event_text,
    party,
    play,
    qualifiers,
    rename,
    repeats,
    rules,
    standings,
    start,
)

STORED = Path(__file__).parents[1] / "promises/release-1.1"


def night(*names):
    """A round robin that has been played, in which each beat everyone named later."""
    event = play(party("round-robin", len(names)))
    for entrant in event.entrants:
        rename(event, entrant.name, f"Was {entrant.name}")
    for entrant, name in zip(event.entrants, names, strict=True):
        old, entrant.name = entrant.name, name  # Release 1.1 allowed names that rename refuses.
        for each in event.rounds:
            each.rename(old, name)
    return event


def saved(*events):
    paths = [Path(f"week {number}.toml") for number in range(1, len(events) + 1)]
    for path, event in zip(paths, events, strict=True):
        path.write_text(event_text(event), encoding="utf-8")
    return paths


def test_a_team_is_known_under_small_changes_of_name(run):
    spellings = ["Seán & Hélène", "helene and sean", "SEAN/HELENE"]
    ran = run("tournament", "standings", *saved(*(night(it, "Aces") for it in spellings)), "--json")
    wins = {line["name"]: line["wins"] for line in ran.json["standings"]}
    assert wins == {"Seán & Hélène": 3, "Aces": 0} and "Counted as one" in ran.err


def test_two_who_came_on_one_night_are_never_one(run):
    files = saved(night("Seán", "Sean"), night("seán", "Aces", "SEAN"))
    lines = run("tournament", "standings", *files, "--json").json["standings"]
    assert {line["name"]: line["wins"] for line in lines} == {"Seán": 3, "Aces": 1, "Sean": 0}


@pytest.mark.parametrize(
    ("one", "other", "is_near"),
    [
        ("Bowers", "Bowres", True),
        ("Aces", "Acse", True),
        ("Kiddies", "The Kiddies", True),
        ("Ann MacNeil", "Anne McNeil", True),
        ("Ann Ash", "Ash, Ann", True),
        ("Ann & Eli", "Ann Ash & Eli Elm", True),
        ("Ann Ash & Eli Elm", "Ann Ash & Gus Gum", True),
        ("Team 11", "Team 12", False),
        ("Team A", "Team B", False),
        ("Aces", "Jinks", False),
        ("?", "!", False),
    ],
)
def test_near_misses_are_counted_apart_and_shown(one, other, is_near):
    events = [night(one, "Trumps"), night(other, "Trumps")]
    assert len(standings(events).lines) == 3
    assert Season(events).near_misses() == ([(one, other)] if is_near else [])
    assert not Season([*events, night(one, other)]).near_misses()


@pytest.mark.parametrize("right", ["Pat's Bowers", "-Pat's Bowers-"])
def test_the_command_that_is_offered_mends_a_near_miss(run, right):
    files = saved(night("Pats Bowres", "Aces"), night(right, "Aces"), night(right, "Aces"))
    words = shlex.split(run("tournament", "standings", *files).out.splitlines()[-1])
    assert run(*words[words.index("tournament") :]).status == 0
    found = run("tournament", "standings", *files, "--json").json
    assert [line["name"] for line in found["standings"]] == [right, "Aces"]
    assert found["near_misses"] == []


def left_early():
    event = play(party("round-robin", 4), 2)
    drop(event, "E1")
    return play(event)


@pytest.mark.parametrize(
    ("nights", "through"),
    [
        ([left_early, left_early], ["E2", "E3"]),
        ([left_early, lambda: night("E2", "E3", "E4")], ["E2", "E3"]),
        ([left_early, lambda: night("E1", "E2", "E3", "E4")], ["E1", "E2"]),
    ],
)
def test_a_season_passes_over_a_drop_out_who_has_not_come_back(nights, through):
    seeds, _ = qualifiers([made() for made in nights], 2, rules())
    assert [each.name for each in seeds] == through


@pytest.mark.parametrize("has_id", [True, False])
@pytest.mark.parametrize("rounds_at_copying", [0, 1, 5])
def test_a_copy_of_a_night_is_refused_whenever_it_was_made(run, has_id, rounds_at_copying):
    event = play(party("round-robin", 6), rounds_at_copying)
    event.id = event.id if has_id else None
    copy = deepcopy(event)
    enter(event, 1, event.rounds[0].tables[0], [5, 25])
    rename(event, "E2", "E22")
    add(event, "E7")
    files = saved(copy, night("E1", "E2"), play(event))
    playing_off = ["new", "cup.toml", "--format", "knockout", *(f"--from={it}" for it in files)]
    for command in (["standings", *files], playing_off):
        ran = run("tournament", *command)
        assert ran.status == 2 and "leave out week 1.toml" in ran.words


@pytest.mark.parametrize("form", ["round-robin", "progressive", "rotation", "knockout"])
def test_a_copy_of_a_night_stored_by_release_1_1_is_refused(run, form):
    for name in ("a.toml", "b.toml"):
        shutil.copy(STORED / f"night-{form}.toml", name)
    run("tournament", "rename", "b.toml", "Aces", "The Aces")
    assert "copies of one night" in run("tournament", "standings", "a.toml", "b.toml").words


def test_a_retitled_copy_with_no_id_is_known_by_its_scores(run):
    event = play(party("round-robin", 6))
    event.id = None
    copy = deepcopy(event)
    copy.title = "Spare"
    assert run("tournament", "standings", *saved(event, copy)).status == 2


def test_nights_that_only_look_alike_are_all_counted(run):
    blank = party("round-robin", 4)
    from_one_blank = [play(deepcopy(blank)), play(deepcopy(blank), score=lambda name: int(name[1]))]
    made_alike = [night("A", "B", "C"), night("A", "B", "C")]
    groups = [night("A", "B", "C"), night("D", "E", "F")]
    for event in groups:
        event.id = None
    for events in (from_one_blank, made_alike, groups):
        assert run("tournament", "standings", *saved(*events)).status == 0


def knockout(seeds, table=(4, 2)):
    """Each seed's first letter is its group."""
    entrants = [Entrant(name, group=ord(name[0])) for name in seeds]
    return start("Cup", PartyFormat.KNOCKOUT, rules(*table), entrants, seed=1)


def rematches(seated):
    return [it.names for it in seated.tables if len({name[0] for name in it.names}) < len(it.names)]


def test_groups_are_kept_apart_until_the_final(run):
    files = saved(*(night(*(f"{group}{n}" for n in range(1, 5))) for group in "ABCD"))
    sources = [f"--from={path}" for path in files]
    run("tournament", "new", "cup.toml", "--format", "knockout", "--top", 8, *sources)
    tables = run("tournament", "seating", "cup.toml", "--json").json["rounds"][0]["tables"]
    games = [[name for (name,) in table["sides"]] for table in tables]
    assert all([name[1] for name in game] == ["1", "2"] for game in games)
    for half in (games[0] + games[3], games[1] + games[2]):
        assert sorted(name[0] for name in half) == [*"ABCD"]


@pytest.mark.parametrize("table", [(4, 2), (9, 3)])
@pytest.mark.parametrize("each", [2, 3, 4])
@pytest.mark.parametrize("groups", ["ABC", "ABCD", "ABCDE", "ABCDEFGH"])
def test_no_first_round_has_two_from_one_group(groups, each, table):
    seeds = [f"{group}{n}" for n in range(each) for group in groups[:: -1 if n % 2 else 1]]
    event = knockout(seeds, table)
    assert Counter(event.present(1)) == Counter(seeds) and event.present(1)[0] == "A0"
    if len(event.rounds[0].tables) > 1:
        assert not rematches(event.rounds[0])


def test_a_bye_changes_hands_if_nothing_else_keeps_a_group_apart():
    (first,) = knockout(["A1", "A2", "A3", "B1", "B2", "B3"]).rounds
    assert first.sitting_out == ["A1", "B1"] and not rematches(first)


def test_a_rematch_that_cannot_be_avoided_is_told():
    event = knockout(["A1", "B1", "A2", "A3"])
    assert len(rematches(event.rounds[0])) == 1 and "one group" in repeats(event)[0]


def test_groups_stay_apart_when_the_list_changes_before_play():
    event = knockout([f"{group}{n}" for n in (1, 2) for group in "ABCD"])
    drop(event, "B1")
    assert not rematches(event.rounds[0])
    add(event, "Z1")
    assert not rematches(event.rounds[0])


def test_a_group_may_have_played_over_several_nights():
    nights = [night("A1", "A2"), night("B1", "B2"), night("A3", "A4"), night("a2", "A3")]
    assert Season(nights).groups() == {"A1": 1, "A2": 1, "A3": 1, "A4": 1, "B1": 2, "B2": 2}
