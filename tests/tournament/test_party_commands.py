import os
import re
import shlex
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from internals import keyboard
from parties import changing, read_event, record

FILE = Path("night.toml")


@pytest.fixture
def new(run):
    def new(form, entrants, *options):
        names = [f"E{n}" for n in range(1, entrants + 1)] if type(entrants) is int else entrants
        Path("list.txt").write_text("\n".join(names), encoding="utf-8")
        return run("tournament", "new", FILE, "--entrants", "list.txt", "--format", form, *options)

    return new


def results():
    return [table.result for table in read_event(FILE).tables() if table.result]


def test_a_night_from_the_list_to_the_play_off(run, new):
    assert new("round-robin", 5).status == 0
    for each in run("tournament", "seating", FILE, "--json").json["rounds"]:
        assert len(each["sitting_out"]) == 1
        for table in each["tables"]:
            scores = [120 if side == min(table["sides"]) else -20 for side in table["sides"]]
            assert not run(
                "tournament", "result", FILE, each["number"], table["number"], *scores
            ).err
    lines = run("tournament", "standings", FILE, "--json").json["standings"]
    assert [(it["name"], it["place"], it["wins"], it["points"]) for it in lines] == [
        (f"E{n}", n, 5 - n, 120 * (5 - n) - 20 * (n - 1)) for n in range(1, 6)
    ]
    assert "3rd prize" in run("tournament", "standings", FILE, "--csv", "places.csv").out
    assert len(Path("places.csv").read_text(encoding="utf-8").splitlines()) == 6
    run("tournament", "new", "cup.toml", "--format", "knockout", "--from", FILE, "--top", 4)
    (first,) = run("tournament", "seating", "cup.toml", "--json").json["rounds"]
    assert sorted(table["sides"] for table in first["tables"]) == [
        [["E1"], ["E4"]],
        [["E2"], ["E3"]],
    ]


def test_with_a_called_partner_each_sits_alone(run, new):
    new("rotation", 11, "-r", "nova-scotia-five", "--rounds", 1)
    (only,) = run("tournament", "seating", FILE, "--json").json["rounds"]
    assert [[*map(len, table["sides"])] for table in only["tables"]] == [[1] * 5] * 2


def test_the_lower_score_may_win(run, new):
    new("knockout", 2)
    assert (
        "won by E2, 120 to 125"
        in run("tournament", "result", FILE, 1, 1, 125, 120, "--winner", "e2").out
    )
    assert results() == [((125, 120), 1)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("result night.toml 1 1 120", "needs 2 scores"),
        ("result night.toml 1 1 120 45 5", "needs 2 scores"),
        ("result night.toml 1 1 120 lots", '"lots" is not a score'),
        ("result night.toml 1 1 60 60", "level"),
        ("result night.toml 1 3 120 45", "no table 3"),
        ("result night.toml 2 1 120 45", "not seated yet"),
        ("result night.toml 0 1 120 45", "no round 0"),
        ("card night.toml E1 26", "0 to 25 wins"),
        ("add night.toml e1", "already playing"),
        ("drop night.toml Nobody", "nobody in this tournament"),
        ("standings night.toml night.toml", "twice"),
        ("standings night.toml --tie-breaks luck", "not a tie-break"),
        ("standings night.toml --csv night.toml", "already exists"),
        ("print night.toml -o night.toml", "already exists"),
        ("print night.toml bracket", "only a knockout"),
        ("new night.toml --entrants list.txt --format knockout", "already exists"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(run, new, words, cause):
    new("progressive", 4)
    before = FILE.read_bytes()
    ran = run("tournament", *words.split())
    assert (ran.status, FILE.read_bytes()) == (2, before) and cause in ran.words


@pytest.mark.parametrize(
    ("form", "count", "options", "cause"),
    [
        ("rotation", 601, [], "up to 600 people"),
        ("round-robin", 301, [], "up to 600 people"),
        ("rotation", 3, [], "needs 4 players"),
        ("rotation", 8, ["--rounds", 10**9], "1 to 100 rounds"),
        ("rotation", 8, ["--rounds", 0], "1 to 100 rounds"),
        ("round-robin", 600, ["-r", "irish-25"], "give --rounds"),
    ],
)
def test_sizes_out_of_range_are_refused(new, form, count, options, cause):
    assert cause in new(form, count, *options).words and not FILE.exists()


@pytest.mark.parametrize(
    ("old", "written", "cause"),
    [
        ("format = 1", "format = 2", "upgrade fortyfives"),
        ("tournament =", "tourney =", "not a tournament"),
        ('  "E1",', "", '"E1" is not among the entrants'),
        ('["E2"]', '["E1"]', "two places"),
        ('["E2"]', "2", "needs its sides"),
        ("]], ", "]], scores = [1], ", "needs 2 scores"),
        ("first_deal = ", "first_deal = 1", "first_deal from 1 to 2"),
        ("seed =", "meetings = 0\nseed =", "1 to 10 meetings"),
        ("number = 1", "number = ", "night.toml:"),
        ("table = 2", "table = 1000000000", "number is from 1 to 600"),
        ("[[rounds]]", "[[rounds]]\n" * 299, "301 rounds, and can have 300"),
        ('"night"', f"0x{'f' * 5000}", "title must be in quotes"),
        ('"round-robin"', f"[0x{'f' * 5000}]", "tournament must be in quotes"),
        ('  "E1",', '  { name = ["E1"] },', "name must be in quotes"),
    ],
    ids=lambda text: text[:30],
)
def test_a_spoilt_file_is_refused_with_the_reason(run, new, old, written, cause):
    new("round-robin", 4)
    FILE.write_text(FILE.read_text().replace(old, written, 1))
    ran = run("tournament", "seating", FILE)
    assert ran.status == 1 and cause in ran.words


def test_a_title_may_be_a_date_without_quotes(run, new):
    new("round-robin", 4)
    FILE.write_text(FILE.read_text().replace('"night"', "2026-03-17", 1))
    assert "2026-03-17" in run("tournament", "print", FILE, "standings").out


def test_a_knockouts_result_is_not_lost_to_an_edited_list(run, new):
    new("knockout", 4)
    run("tournament", "result", FILE, 1, 2, 120, 45)
    FILE.write_text(FILE.read_text().replace('  "E1",', '  "E1", "E5",', 1))
    ran = run("tournament", "result", FILE, 1, 1, 120, 45)
    assert ran.status == 1 and "round 1, table 2 has no place in the bracket" in ran.words


def test_no_change_saves_a_file_that_cannot_be_read(run, new):
    new("knockout", 3)
    # E2 and E3 are seated, but the new order gives E2 the bye, so a win puts E2 in two places.
    FILE.write_text(FILE.read_text().replace('"E1",\n  "E2",', '"E2",\n  "E1",', 1))
    before = FILE.read_bytes()
    ran = run("tournament", "result", FILE, 1, 1, 120, 45)
    assert "not saved" in ran.words and '"E2" is in two places' in ran.words
    assert FILE.read_bytes() == before


def test_the_file_outlives_its_rules_file(run, new):
    Path("ours.toml").write_text('extends = "pei"\n[customs.tea]\ntext = "Losers make the tea."')
    new("knockout", 4, "-r", "ours.toml")
    Path("ours.toml").unlink()
    assert "Losers make the tea." in run("tournament", "print", FILE, "rules").out


@pytest.mark.parametrize("form", ["round-robin", "progressive", "rotation", "knockout"])
def test_names_stay_text_on_pages_that_fetch_nothing(run, new, form):
    names = ["<script>x</script>", '<img src="//a">', "A & B \\ [red]", "Côté"]
    new(form, names, "--title", "</title><link>")
    page = run("tournament", "print", FILE).out
    tags, text, parser = set(), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = text.append
    parser.feed(page)
    assert not tags & {"script", "img", "link", "src", "href"}
    assert not re.search(r"url\(|@import", page) and set(names) <= set(text)
    assert {"Seating by name", "Seating by table", "Score sheet", "Standings"} <= set(text)
    assert ("Bracket" in text) == (form == "knockout")


def test_a_save_that_fails_leaves_every_result(run, new, monkeypatch):
    new("round-robin", 4)
    run("tournament", "result", FILE, 1, 1, 120, 45)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ran = run("tournament", "result", FILE, 1, 2, 120, 45)
    assert ran.status == 1 and "no space" in ran.words and len(results()) == 1


def test_a_killed_desk_has_saved_all_it_confirmed(new):
    new("round-robin", 12)
    command = [sys.executable, "-m", "fortyfives_rules", "tournament", "run", FILE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as desk:
        desk.stdin.write(b"120 45\n" * 60)
        desk.stdin.flush()
        confirmed = (line for line in desk.stdout if b"Saved table" in line)
        for _ in range(5):
            next(confirmed)
        desk.kill()
    with changing(FILE):
        assert len(results()) >= 5


def test_results_sent_at_once_are_all_kept(new):
    new("round-robin", 8)
    command = [sys.executable, "-m", "fortyfives_rules", "tournament", "result", FILE, "1"]
    desks = [subprocess.Popen([*command, table, "120", f"{table}0"]) for table in "1234"]
    assert [desk.wait() for desk in desks] == [0] * 4
    assert [result.scores[1] for result in results()] == [10, 20, 30, 40]


def test_a_desk_does_not_write_over_anothers_result(run, new, monkeypatch):
    new("round-robin", 4)
    lines = iter(["120 45", "quit"])

    def meanwhile(_):
        with changing(FILE) as event:
            table = event.round(1).table(1)
            record(event, 1, table, table.outcome([5, 120]))
        return next(lines)

    monkeypatch.setattr(keyboard, "read_line", meanwhile)
    assert "another desk" in run("tournament", "run", FILE).words
    assert results() == [((5, 120), 1)]


def test_the_desk_needs_no_other_command(run):
    Path("list.txt").write_text("E1\nE2\nE3\nE4")
    setting_up = ["yes", "1", "", "list.txt", "2", "", ""]
    first = ["", "120 -20", "nonsense", "5 120", "undo", "10 120", "fix 1 2 125 -20"]
    second = ["add Late", "no", "drop E1", "no", "table 2 120 0", "120 5", "print", "quit"]
    ran = run("tournament", "run", FILE, typing=setting_up + first + second)
    assert [result.scores for result in results()] == [(10, 120), (125, -20), (120, 5), (120, 0)]
    assert read_event(FILE).present(2) == ["E2", "E3", "E4", "Late"]
    assert ran.status == 0 and "1st prize" in ran.out and Path("night-pages.html").exists()


def test_the_desk_takes_cards_at_the_end_of_the_night(run, new):
    new("progressive", 4, "--share-places")
    ran = run("tournament", "run", FILE, "--cards", typing=["18", "81", "18", "", "4 of 24", "9"])
    assert "Tie for 1st prize: E1 and E2" in ran.words
    assert [each.card for each in read_event(FILE).entrants] == [
        (18, 25),
        (18, 25),
        (9, 25),
        (4, 24),
    ]


def test_the_prize_winners_stay_on_a_small_screen(run, new):
    new("progressive", 40)
    ran = run("tournament", "run", FILE, "--cards", typing=[25, 24, 23, *[10] * 37])
    assert "1st prize" in "".join(ran.out.splitlines()[-24:])


@pytest.mark.parametrize(
    ("typed", "scores"),
    [
        ("120-45", (120, 45)),
        ("120 - 45", (120, 45)),
        ("120/45", (120, 45)),
        ("-20 to 120", (-20, 120)),
        ("120 -45", (120, -45)),
        ("120--45", (120, -45)),
    ],
)
def test_scores_are_read_as_people_write_them(run, new, typed, scores):
    new("round-robin", 2)
    run("tournament", "run", FILE, typing=[typed])
    assert results()[0].scores == scores


@pytest.mark.parametrize("form", ["round-robin", "progressive", "rotation", "knockout"])
def test_a_renamed_entrant_keeps_every_seat_and_result(run, new, form):
    new(form, 5)
    run("tournament", "run", FILE, typing=["120 45"] * 3)
    before = FILE.read_text(encoding="utf-8")
    assert "E2 is now Zoë" in run("tournament", "rename", FILE, "e2", "Zoë").out
    assert FILE.read_text(encoding="utf-8") == before.replace('"E2"', '"Zoë"')
    assert run("tournament", "rename", FILE, "Zoë", "ZOË").status == 0
    for wrong in ("e1", " "):
        assert run("tournament", "rename", FILE, "Zoë", wrong).status == 2


def test_the_desk_renames_and_can_still_undo(run, new):
    new("round-robin", ["Murfys", "Kellys"])
    run("tournament", "run", FILE, typing=["120 45", "rename murfys", "Murphys", "undo"])
    assert read_event(FILE).entrants[0].name == "Murphys" and not results()


def test_a_slip_in_setting_up_costs_one_answer(run):
    Path("list.txt").write_text("Aces\nBowers\n")
    answers = ["yes", "1", "pie", "pei", "lost.txt", "list.txt", "six", "0", "6", "", ""]
    ran = run("tournament", "run", FILE, typing=answers)
    event = read_event(FILE)
    assert (event.rules.name, event.length) == ("PEI", 6) and ran.out.count("What kind") == 1


def test_a_printout_of_an_earlier_release_is_replaced_and_kept(run, new):
    new("round-robin", 4)
    old = "<style>/* Sized to fit both Letter and A4, and to be read without glasses. */</style>"
    Path("old.html").write_text(old)
    assert run("tournament", "print", FILE, "-o", "old.html").status == 0
    assert Path("old.html.bak").read_text() == old


def test_pages_are_not_saved_under_the_name_of_a_pdf(run, new):
    new("round-robin", 4)
    ran = run("tournament", "print", FILE, "-o", "night.pdf")
    assert ran.status == 2 and ".html" in ran.err and not Path("night.pdf").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("1200 45", "the game is to 120"),
        ("20 45", "the game is to 120"),
        ("120 47", "steps of 5"),
        ("120 45 --winner E2", "E2 cannot have won with 45"),
    ],
)
def test_scores_that_the_rules_cannot_give_are_taken_only_by_force(run, new, words, cause):
    new("knockout", 2)
    ran = run("tournament", "result", FILE, 1, 1, *words.split())
    assert ran.status == 2 and cause in ran.words and "--force" in ran.words and not results()
    assert run("tournament", "result", FILE, 1, 1, *words.split(), "--force").status == 0
    assert results()[0].scores == tuple(map(int, words.split()[:2]))


@pytest.mark.parametrize(
    ("typing", "saved"),
    [
        (["1200 45"], []),
        (["1200 45", "yes"], [(1200, 45)]),
        (["1200 45", "120 47", "nonsense", "120 45", "5 120"], [(120, 45), (5, 120)]),
        (["1200 45", "", "yes"], []),
        (["120 45", "fix 1 1 12 45", "125 45"], [(125, 45)]),
        (["120 45", "12 45", "undo"], [(120, 45)]),
        (["table 2 90 45", "y", "120 0"], [(120, 0), (90, 45)]),
    ],
)
def test_the_desk_queries_scores_that_the_rules_cannot_give(run, new, typing, saved):
    new("round-robin", 4)
    assert "Not saved yet" in run("tournament", "run", FILE, typing=typing).words
    assert [result.scores for result in results()] == saved


def test_a_night_that_goes_by_points_asks_for_the_scores(run, new):
    new("rotation", 4)
    winner = read_event(FILE).rounds[0].tables[0].names[0]
    ran = run("tournament", "result", FILE, 1, 1, "--winner", winner)
    assert ran.status == 2 and "needs 2 scores" in ran.words and not results()
    run("tournament", "run", FILE, typing=[winner, "120 15"])
    assert results() == [((120, 15), 0)]


@pytest.mark.parametrize(
    ("name", "typed", "result"),
    [
        ("120 Club", "120 club", ((), 1)),
        ("120 Club", "45 120 120 Club", ((45, 120), 1)),
        ("120 Club", "120", None),
        ("120 Club", "120 Aces", None),
        ("5 of Hearts", "5 of Hearts", ((), 1)),
        ("5 of Hearts Crew", "5 of hearts", ((), 1)),
        ("7 11 Gang", "7 11 Gang", ((), 1)),
        ("25 to 1 Shots", "25 to 1 Shots", ((), 1)),
        ("20/20", "20/20", ((), 1)),
        ("45", "45", ((), 1)),
        ("45", "120 45", ((120, 45), 0)),
        ("Cards", "cards", ((), 1)),
        ("Table 5", "Table 5", ((), 1)),
        ("Zoë & Al", "al and zoe", ((), 1)),
    ],
)
def test_the_desk_tells_a_name_from_a_score_or_a_command(run, new, name, typed, result):
    new("knockout", ["Aces", "Bowers"])
    run("tournament", "rename", FILE, "Bowers", name)
    run("tournament", "run", FILE, typing=[typed])
    assert results() == ([result] if result else [])


@pytest.mark.parametrize(
    ("typing", "tables"),
    [
        (["120 45", "add Late", "yes"], 3),
        (["120 45", "add Late", "no"], 2),
        (["add Late", "yes", "yes"], 3),  # The round has started, with no result in yet.
    ],
)
def test_the_desk_offers_a_latecomer_whoever_is_sitting_out(run, new, typing, tables):
    new("round-robin", 5)
    before = [table.sides for table in read_event(FILE).rounds[0].tables]
    run("tournament", "run", FILE, typing=typing)
    event = read_event(FILE)
    assert [table.sides for table in event.rounds[0].tables][:2] == before
    assert len(event.rounds[0].tables) == tables and "Late" in event.present(2)


def test_two_meetings_are_kept_in_the_file(run, new):
    assert "only a round robin" in new("knockout", 4, "--meetings", 2).words
    new("round-robin", 3, "--meetings", 2)
    run("tournament", "add", FILE, "Late")
    assert len([*read_event(FILE).tables()]) == 12


def test_the_seating_and_the_pages_agree_on_the_first_deal(run, new):
    new("rotation", 4, "--rounds", 1)
    (table,) = run("tournament", "seating", FILE, "--json").json["rounds"][0]["tables"]
    dealer = table["dealer_name"]
    assert dealer in table["sides"][table["dealer"]]
    assert f"{dealer} (first deal)" in run("tournament", "seating", FILE).words
    assert f"<td>{dealer}</td></tr>" in run("tournament", "print", FILE, "seating-by-table").out


@pytest.mark.parametrize("file", ["St Pat's night.toml", "$5 night.toml", "./-a.toml"])
def test_each_line_to_carry_on_opens_that_very_file(run, file):
    Path("list.txt").write_text("Aces\nBowers\n")
    made = run("tournament", "new", file, "--entrants", "list.txt", "--format", "progressive")
    for ran in (made, run("tournament", "run", file, "--cards")):
        words = shlex.split(ran.out.splitlines()[-1].partition(": ")[2])
        assert Path(file).stem in run(*words[words.index("tournament") :]).out.splitlines()[0]
    assert words[-1] == "--cards"


def test_a_figure_that_decides_a_place_is_shown(run, tmp_path):
    (tmp_path / "teams.txt").write_text("Aces\nBowers\nJinks\nKiddies\n")
    run("tournament", "new", "n.toml", "--entrants", "teams.txt", "--format", "round-robin")
    run("tournament", "result", "n.toml", 1, 1, 120, 45)
    assert "Difference" not in run("tournament", "standings", "n.toml").out
    run("tournament", "result", "n.toml", 1, 2, 120, 95)
    first, second = (
        line for line in run("tournament", "standings", "n.toml").out.splitlines() if "120" in line
    )
    assert "+75" in first and "+25" in second


def test_a_knockout_whose_list_was_reordered_loses_nobody(run, new):
    new("knockout", 8)
    run("tournament", "result", FILE, 1, 1, 120, 45)
    # The first seed takes the place of the fourth, whose game has been played.
    swapped = {"E1": "E4", "E4": "E1"}
    FILE.write_text(
        re.sub(r'(?m)^  "(E[14])",', lambda it: f'  "{swapped[it[1]]}",', FILE.read_text())
    )
    before = FILE.read_bytes()
    ran = run("tournament", "result", FILE, 1, 2, 120, 45)
    assert ran.status == 1 and '"E1" has no place in the bracket' in ran.words
    assert FILE.read_bytes() == before


def test_scores_typed_beside_off_are_not_thrown_away(run, new):
    new("round-robin", 4)
    run("tournament", "result", FILE, 1, 1, "off")
    FILE.write_text(FILE.read_text().replace("off = true", "off = true, scores = [120, 45]"))
    ran = run("tournament", "result", FILE, 1, 2, 120, 45)
    assert ran.status == 1 and "round 1: table 1 has a result, and also off" in ran.words


def test_two_different_winners_are_refused(run, new):
    new("knockout", 2)
    ran = run("tournament", "result", FILE, 1, 1, 120, 125, "E1", "--winner", "E2")
    assert ran.status == 2 and "cannot both have won" in ran.words and not results()


def test_a_missing_folder_is_told_before_any_question(run):
    ran = run("tournament", "run", Path("nowhere", "night.toml"), typing=["yes"])
    assert ran.status == 1 and "no such folder" in ran.words and "?" not in ran.out


def test_a_seasons_table_is_printed(run, new):
    for week in ("Week 1", "Week 2"):
        new("round-robin", ["Aces", "<Jinks>"], "--title", week)
        run("tournament", "result", FILE, 1, 1, "Aces")
        FILE.rename(f"{week}.toml")
    for _ in range(2):
        assert not run("tournament", "standings", "Week 1.toml", "Week 2.toml", "-o", "s.html").err
    page = Path("s.html").read_text(encoding="utf-8")
    assert "Week 1 to Week 2" in page and "&lt;Jinks&gt;" in page
    assert "1 Aces 2 2" in " ".join(re.sub("<.*?>", " ", page).split())


def test_standings_for_a_workbook_are_sent_to_csv(run, new):
    new("round-robin", 4)
    assert "ending in .csv" in run("tournament", "standings", FILE, "--csv", "places.xlsx").words


def test_one_page_printed_at_the_desk_leaves_the_whole_set(run, new):
    new("round-robin", 4)
    run("tournament", "run", FILE, typing=["print", "print standings", "quit"])
    assert "Score sheet" in Path("night-pages.html").read_text(encoding="utf-8")
    assert "Standings" in Path("night-standings.html").read_text(encoding="utf-8")
