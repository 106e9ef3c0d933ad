"""Lists of entrants as people keep them: read rightly, asked about, or refused with the cause."""

from pathlib import Path

import pytest
from internals import RecordError, read_entrants

BOTH = ["Ann Côté", "Joe O’Neil"]


def read(tmp_path, name, text, encoding="utf-8", **options):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_entrants(tmp_path / name, **options).names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "Ann Côté\r\n\r\n  Joe  O’Neil \r\n"),
        ("list.txt", "# Friday\n1. Ann Côté\n2. Joe O’Neil"),
        ("list.txt", "Names:\nAnn Côté\nJoe O’Neil"),
        ("list.txt", "Paid\tName\nyes\tAnn Côté\nno\tJoe O’Neil"),
        ("list.csv", "No.;Player Name;Paid\n1;Ann Côté;5,00\n;;\n2;Joe O’Neil;5,00\n;Total;10\n"),
        ("list.csv", 'Players,,\n,,\nPhone,Name,Notes\n1,Ann Côté,"two\nlines"\n2,Joe O’Neil,'),
        ("list.csv", "sep=;\nSurname;First name\nCôté;Ann\nO’Neil;Joe"),
        ("list.csv", "1,Ann Côté,555-0100\n2,Joe O’Neil,555-0101"),
    ],
)
def test_a_list_as_really_saved(tmp_path, name, text, encoding):
    assert read(tmp_path, name, text, encoding) == BOTH


@pytest.mark.parametrize(
    ("name", "text"), [("a.txt", "Roy, Ann\nRoy, Joe"), ("a.csv", '"Roy, Ann"\n"Roy, Joe"')]
)
def test_a_comma_may_be_part_of_a_name(tmp_path, name, text):
    assert read(tmp_path, name, text) == ["Roy, Ann", "Roy, Joe"]


def test_a_team_is_called_by_its_name_or_its_players(tmp_path):
    assert read(tmp_path, "a.csv", "Name,Team\nAnn,Jinks", team_size=2) == ["Jinks"]
    assert read(tmp_path, "a.csv", "Player 1,Player 2\nAnn,Joe", team_size=2) == ["Ann & Joe"]


def test_an_unknown_heading_is_asked_about(tmp_path):
    text = "Who,Phone\nAnn,1\nJoe,2"
    with pytest.raises(RecordError, match="--column"):
        read(tmp_path, "a.csv", text)
    assert read(tmp_path, "a.csv", text, columns=["who"]) == ["Ann", "Joe"]
    assert read(tmp_path, "a.csv", text, columns=["1"]) == ["Ann", "Joe"]


def test_two_people_of_one_name_are_pointed_out(tmp_path):
    with pytest.raises(RecordError, match='"Mary Roy" is on lines 1 and 4'):
        read(tmp_path, "a.txt", "Mary Roy\nJoe\n\nmary  ROY")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_blank_row_is_never_a_name(tmp_path, name):
    assert read(tmp_path, name, "Ann\n,\nJoe\n" + ",,\n" * 5000) == ["Ann", "Joe"]


def test_lines_without_a_letter_count_towards_the_limit(tmp_path):
    with pytest.raises(RecordError, match="far too long"):
        read(tmp_path, "a.txt", "Ann\n" + "-\n" * 5000)


@pytest.fixture
def listing(tmp_path):
    def listing(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_entrants(tmp_path / name, **options)

    return listing


FOUR = ["Ida Ivy", "Jo Kale", "Lou Larch", "Max Moss"]
ODD_NAMES = [
    *("Christian", "First", "Last", "Family", "Partners", "The A Team", "Team 1", "The Players"),
    *("Total Recall", "No Name", "120 Club", "45s", "5 of Hearts", "May", "Hello Kitty!"),
    *("The Well Paid", '"Big" Jim'),
]
COUPLES = ["Ida Ivy & Jo Kale", "Lou Larch & Max Moss"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Player 1,Player 2\nIda Ivy,Jo Kale\nLou Larch,Max Moss"),
        ("a.csv", "Name,Partner\nIda Ivy,Jo Kale\nLou Larch,Max Moss"),
        ("a.csv", "Name,Partner\nIda Ivy,Jo Kale 555-0101\nLou Larch,Max Moss (902) 555-0102 $5"),
        ("a.csv", "Ida Ivy,Jo Kale\nLou Larch,Max Moss"),
        ("a.txt", "Ida Ivy; Jo Kale\nLou Larch; Max Moss"),
        ("a.txt", "1. Ida Ivy; Jo Kale\n2. Lou Larch; Max Moss"),
        ("a.txt", "Ida Ivy & Jo Kale\nLou Larch & Max Moss"),
        ("a.txt", "Ida Ivy      Jo Kale\nLou Larch    Max Moss"),
        ("a.csv", "Pool,Team,Player A,Player B\nA,,Ida Ivy,Jo Kale\nA,,Lou Larch,Max Moss"),
        ("a.csv", "Team,Joueur 1,Joueur 2\n1,Ida Ivy,Jo Kale\n2,Lou Larch,Max Moss"),
        ("a.csv", "Team #,Name\n1,Ida Ivy\n1,Jo Kale\n2,Lou Larch\n2,Max Moss"),
        (
            "a.csv",
            "First Name,Last Name,Email,Partner First Name,Partner Last Name\n"
            "Ida,Ivy,i@example.org,Jo,Kale\nLou,Larch,,Max,Moss",
        ),
        ("a.csv", "Surname,Christian name,Spouse\nIvy,Ida,Jo Kale\nLarch,Lou,Max Moss"),
        (
            "a.csv",
            "Player 1,,Player 2,\nFirst,Last,First,Last\nIda,Ivy,Jo,Kale\nLou,Larch,Max,Moss",
        ),
        (
            "a.csv",
            "Timestamp,What is your name?,Do you have a partner?,"
            "Your partner's name (if any),Diet\n"
            '1/2/2026 9:00,Ida Ivy,Yes,Jo Kale,"No nuts,\nplease"\n'
            "1/2/2026 9:05,Lou Larch,Yes,Max Moss,",
        ),
        (
            "a.csv",
            "Name of first player,Name of second player,Emergency contact name\n"
            "Ida Ivy,Jo Kale,Zed Zee\nLou Larch,Max Moss,Yan Yew",
        ),
        (
            "a.csv",
            "ID,Start time,Completion time,Email,Name,Name2,Who is your partner?\n"
            "1,9:00,9:01,z@example.org,Zed Zee,Ida Ivy,Jo Kale\n"
            "2,9:00,9:01,anonymous,,Lou Larch,Max Moss",
        ),
    ],
)
def test_one_sheet_gives_players_or_couples(listing, name, text):
    assert listing(name, text).names == FOUR
    assert listing(name, text, team_size=2).names == COUPLES


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("a.csv", "ID,Name,Name2\n1,,Ida Ivy\n2,,Jo Kale\n3,,Lou Larch\n4,,Max Moss", ['"ID"']),
        ("a.csv", "Name,Paid,,Name,Paid\nIda Ivy,y,,Lou Larch,y\nJo Kale,n,,Max Moss,", ["Paid"]),
        (
            "a.csv",
            "Ida Ivy,1,Tea at the break\nJo Kale,2,\nLou Larch,3,\nMax Moss,4,\nBye,5,",
            ['"Bye" (line 5)', "column 2", "column 3"],
        ),
        (
            "a.csv",
            "Hall 45s,,\nDate:,3 March,\n\n#,Name,Fee\n1,Ida Ivy,5\n2,Jo Kale,5\n3,Lou Larch,5\n"
            "#,Name,Fee\n4,Max Moss,5\n5,,\n,Total paid,20",
            ["Hall 45s", "3 March", "(line 8)", '"5" (line 10)', "Total paid"],
        ),
        (
            "a.txt",
            "Hi Joe,\n\nHere is who I have:\n1. Ida Ivy - paid\n2. Jo Kale (902) 555-0101\n"
            "3) Lou Larch\n4. Max Moss $5\n5.\n\nLet me know if you need more.\nThanks,\nMary",
            ["Hi Joe", "who I have", '"paid"', "555-0101", "$5", "Let me know", '"Mary" (line 12)'],
        ),
        (
            "a.txt",
            'Ida Ivy <i@example.org>, "Jo Kale" <j@example.org>;\n'
            "Lou Larch <l@example.org>, Max Moss <m@example.org>",
            ["i@example.org", "m@example.org"],
        ),
        ("a.txt", "Table 1\nIda Ivy\nJo Kale\nTable 2\nLou Larch\nMax Moss\n4", ["Table 2", '"4"']),
        ("a.txt", "St Anne's Parish Hall\nNames\n" + "\n".join(FOUR), ["Parish Hall", "Names"]),
        ("a.txt", "Ida Ivy, Jo Kale, Lou Larch, and Max Moss", []),
        ("a.txt", "> 1 Ida Ivy\n> 2 Jo Kale\n> 3 Lou Larch\n> 4 Max Moss", []),
    ],
)
def test_what_is_no_name_is_told(listing, name, text, told):
    found = listing(name, text)
    assert found.names == FOUR
    assert [each for each in told if each not in " ".join(found.notes)] == []


@pytest.mark.parametrize("suffix", [".txt", ".csv"])
@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_name_that_looks_like_something_else(listing, name, place, suffix):
    entrants = [*FOUR[:place], name, *FOUR[place:]]
    assert listing(f"a{suffix}", "\n".join(entrants), team_size=2).names == entrants


@pytest.mark.parametrize("beside", ["Member", "paid", "555-0101"])
def test_a_first_row_that_is_like_the_others_is_no_heading(listing, beside):
    text = "".join(f"{name},{beside}\n" for name in ["Christian", "Ann", "Bea"])
    assert listing("a.csv", text).names == ["Christian", "Ann", "Bea"]


@pytest.mark.parametrize(
    "text",
    [
        "Team #,Team Name\n1,Owls\n2,Larks",
        "Team,Team Name\n1,Owls\n2,Larks",
        "Player,Team\nIda,Owls\nLou,Larks\nJo,owls\nMax,Larks",
        "Team,Player\nOwls,Ida\n,Jo\nLarks,Lou\n,Max",
        "Team,Captain,Paid\nOwls,Ida,10\nLarks,Lou,10\nTotal paid,,20",
        "Team,Paid,,Team,Paid\nOwls,y,,Larks,y",
        "Teams,\nTeam name,Phone\nOwls,1\nLarks,2",
    ],
)
def test_teams_by_name(listing, text):
    assert listing("a.csv", text, team_size=2).names == ["Owls", "Larks"]


def test_a_team_with_no_name_goes_by_its_players(listing):
    text = "Team,Player 1,Player 2\nOwls,Ida,Jo\n,Lou,Max\n,Ned,TBD"
    found = listing("a.csv", text, team_size=2)
    assert found.names == ["Owls", "Lou & Max", "Ned"]
    assert 'No partner is given for "Ned" (line 4).' in found.notes
    assert listing("a.csv", text).names == ["Ida", "Jo", "Lou", "Max", "Ned"]


def test_a_season_is_no_phone_number(listing):
    assert listing("a.txt", "Owls\nChamps 2024-2025").names == ["Owls", "Champs 2024-2025"]


@pytest.mark.parametrize(
    "text", ["Name,Diet\nIda\nJo\nSpares", "Ida,Table 1\nJo,Table 2\nSpares,Table 2"]
)
def test_a_column_beside_the_names_changes_nothing(listing, text):
    assert listing("a.csv", text).names == ["Ida", "Jo", "Spares"]


def test_a_couple_shares_a_surname(listing):
    assert listing("a.txt", "Ida & Jo Ivy\nLou/Max").names == ["Ida Ivy", "Jo Ivy", "Lou", "Max"]


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [
        ('Team\nOwls\n"Big Jim\nLarks\nWrens', 2, "line 3 has a stray quote"),
        ('Team\nOwls\n"Big Jim', 2, "line 3 has a stray quote"),
        ('Name,Notes\nIda,"late\nJo,\nLou,"early\nMax,', 1, "line 2 has a stray quote"),
        ("Name,Partner\nIda,Jo\nLou,\nJo,Ida", 2, 'lines 2 and 4.*No partner.*"Lou" .line 3'),
        ("Pool,Name,Partner\nA,Ida,Jo\nA,Jo,Ida", 1, '"Ida" is on lines 2 and 3; "Jo" is on'),
        ("Team,Name,Partner\nOwls,Ida,Jo\nLarks,Jo,Ida", 2, "lines 2 and 3"),
        ("Name,Partner\nIda Ivy,Jo\nLou,Ida Ivy", 2, '"Ida Ivy" is on lines 2 and 3'),
        ("Team,Captain\nOwls,Ida\nLarks,Jo\nWrens,Lou\nOwls,Max", 2, '"Owls" is on lines 2 and 5'),
        ("Name\nIda\n#REF!", 1, "line 3 has #REF!"),
        ("Name,Phone\n,555-0101", 1, "no names"),
        ("Name\n" + "Ida" * 40, 1, "line 2: a name needs"),
        ("Name,Fee" + ",x" * 300 + "\nIda,5", 1, "far too wide"),
    ],
)
def test_refusals_name_the_cause(listing, text, size, cause):
    with pytest.raises(RecordError, match=cause):
        listing("a.csv", text, team_size=size)


@pytest.mark.parametrize(
    ("text", "size", "asked", "readings"),
    [
        (
            "Ida,Ivy\nJo,Kale",
            1,
            "Which column",
            ["Ida|Jo", "Ivy|Kale", "Ida|Ivy|Jo|Kale", "Ida Ivy|Jo Kale"],
        ),
        (
            "Name,\nIda,Ivy\nJo,Kale",
            1,
            "players too",
            ["Ida|Jo", "Ida|Ivy|Jo|Kale", "Ida Ivy|Jo Kale"],
        ),
        ("Name,Paid,Name\nIda,y,Jo", 2, "one team", ["Ida & Jo", "Ida|Jo"]),
        (
            "Name,Player 1,Player 2\nOwl,Ida,Jo",
            2,
            "What is in",
            ["Owl", "Owl & Ida & Jo", "Ida & Jo"],
        ),
        ("Ida,y\nName,Paid\nZoe,n", 1, "further down", ["Zoe", "Ida|Zoe"]),
        ("Friday 45s\nIda\nJo", 1, "title", ["Ida|Jo", "Friday 45s|Ida|Jo"]),
        ("1. Ida\n2. Jo\nLou", 1, "numbers or bullets", ["Ida|Jo", "Ida|Jo|Lou"]),
        ("Ida\nWaiting list:\nJo", 1, "Waiting list", ["Ida", "Ida|Jo"]),
        ("Name,Attending?\nIda,Yes\nJo,No", 1, "not be playing", ["Ida", "Ida|Jo"]),
        ("Name,Notes\nIda,\nJo,Cancelled", 1, "not be playing", ["Ida", "Ida|Jo"]),
        ("Team,Fee\nOwls,5\nTotal taken,5", 2, "a total", ["Owls", "Owls|Total taken"]),
        ('Name\n"Ida\nJo"', 1, "line 2", ["Ida Jo", "Ida|Jo"]),
        ('Name,Notes\nIda,"late\nJo,early"', 1, "quotes on line 2", ["Ida", "Ida|Jo"]),
        ("Name,Paid\nIda,y\nKale, Jo,y\nLou,n", 1, "more cells", ["Ida|Lou", "Ida|Kale|Lou"]),
        ("Ida Ivy - Glace Bay", 1, "one player", ["Ida Ivy - Glace Bay", "Ida Ivy|Glace Bay"]),
    ],
)
def test_two_readings_are_asked_about_or_refused(listing, text, size, asked, readings):
    with pytest.raises(RecordError, match=asked):
        listing("a.csv", text, team_size=size)
    for answer, reading in enumerate(readings):
        found = listing("a.csv", text, team_size=size, ask=lambda _, answer=answer: answer)
        assert found.names == reading.split("|")


SPLIT = "Club,First name,Surname,Who else (if any),Phone\nHall,Ida,Ivy,Jo Kale,1\nHall,Lou,Larch,,2"


@pytest.mark.parametrize(
    ("columns", "size", "found"),
    [
        (["2", "3"], 1, ["Ida Ivy", "Lou Larch"]),
        (["surname", "first name", "who else"], 1, ["Ida Ivy", "Jo Kale", "Lou Larch"]),
        (["B", "c", "4"], 2, ["Ida Ivy & Jo Kale", "Lou Larch"]),
        (["2", "2"], 1, ["Ida", "Lou"]),
    ],
)
def test_several_columns(listing, columns, size, found):
    assert listing("a.csv", SPLIT, team_size=size, columns=columns).names == found


@pytest.mark.parametrize("column", ["Nickname", "9", "0", ""])
def test_a_column_that_is_not_there(listing, column):
    with pytest.raises(RecordError, match='the list has "Club", "First name"'):
        listing("a.csv", SPLIT, columns=["2", column])


def new(run, text, *options, **typed):
    Path("list.csv").write_text(text, encoding="utf-8")
    command = "tournament new night.toml --entrants list.csv --format rotation"
    return run(*command.split(), *options, **typed)


def test_the_command_shows_the_names_and_uses_every_column(run):
    ran = new(run, "Left,Right,Fee\nIda,Jo,5\nLou,Max,5", "--column", "Left", "--column", "Right")
    assert "has 4 players:\n  1. Ida\n  2. Jo\n  3. Lou\n  4. Max\n" in ran.out
    assert 'Ignored: "Fee"' in " ".join(ran.out.split())


def test_a_script_is_refused_and_its_lines_are_no_answer(run):
    ran = new(run, "Friday 45s\nIda\nJo\nLou\nMax", typing=["1"])
    assert (ran.status, Path("night.toml").exists()) == (1, False)
    assert "take out the line" in ran.err


def test_a_note_below_the_total_is_asked_about(tmp_path):
    text = "Name,Paid\nAnn,5\nJoe,5\nCal,5\nDot,5\n,\nTotal,20\nRing Nuala about the urn,"
    with pytest.raises(RecordError, match=r"Ring Nuala.*below the total"):
        read(tmp_path, "a.csv", text)
    assert read(tmp_path, "a.csv", text, ask=lambda question: 0) == ["Ann", "Joe", "Cal", "Dot"]
