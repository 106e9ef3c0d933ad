import pytest

from fortyfives_rules.errors import RecordError
from fortyfives_rules.tournament.entrant_list import read_entrants

BOTH = ["Ann Côté", "Joe O’Neil"]


def read(tmp_path, name, text, encoding="utf-8", **options):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return read_entrants(tmp_path / name, **{"teams": False} | options).names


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
    assert read(tmp_path, "a.csv", "Name,Team\nAnn,Jinks", teams=True) == ["Jinks"]
    assert read(tmp_path, "a.csv", "Player 1,Player 2\nAnn,Joe", teams=True) == ["Ann & Joe"]


def test_an_unknown_heading_is_asked_about(tmp_path):
    text = "Who,Phone\nAnn,1\nJoe,2"
    with pytest.raises(RecordError, match="--column"):
        read(tmp_path, "a.csv", text)
    assert read(tmp_path, "a.csv", text, column="who") == ["Ann", "Joe"]
    assert read(tmp_path, "a.csv", text, column="1") == ["Ann", "Joe"]


def test_two_people_of_one_name_are_pointed_out(tmp_path):
    with pytest.raises(RecordError, match='"Mary Roy" is on lines 1 and 4'):
        read(tmp_path, "a.txt", "Mary Roy\nJoe\n\nmary  ROY")


@pytest.mark.parametrize("name", ["a.txt", "a.csv"])
def test_a_blank_row_is_never_a_name(tmp_path, name):
    assert read(tmp_path, name, "Ann\n,\nJoe\n" + ",,\n" * 5000) == ["Ann", "Joe"]


def test_lines_without_a_letter_count_towards_the_limit(tmp_path):
    with pytest.raises(RecordError, match="far too long"):
        read(tmp_path, "a.txt", "Ann\n" + "-\n" * 5000)
