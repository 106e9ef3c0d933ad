"""Entrants from a workbook."""

import zipfile
from datetime import datetime

import pytest
from internals import RecordError, read_entrants
from openpyxl import Workbook
from openpyxl.styles import Font

SHEET = "xl/worksheets/sheet1.xml"


def book(*rows):
    made = Workbook()
    for row in rows or [["Name"], ["Ida"], ["Jo"]]:
        made.active.append(row)
    return made


@pytest.fixture
def read(tmp_path):
    def read(made, *changes, **options):
        """Each change is some XML of the sheet, and what a spreadsheet would write for it."""
        made.save(plain := tmp_path / "plain.zip")
        path = tmp_path / "a.XLSX"
        with zipfile.ZipFile(plain) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
            for name in old.namelist():
                text = old.read(name).decode()
                for before, after in changes if name == SHEET else ():
                    assert before in text
                    text = text.replace(before, after)
                new.writestr(name, text)
        return read_entrants(path, **options)

    return read


def test_a_title_numbers_dates_and_a_total(read):
    made = book(
        ["Autumn cards"],
        [],
        [None, "Signed", "Team\nname", "Fee"],
        [None, datetime(2026, 1, 2), " Hélène’s\u00a0Owls\u200b", 5],
        [None, datetime(2026, 1, 2), 120.0, 5.5],
        [None, "Total", None, "=SUM(D4:D5)"],
    )
    made.active.merge_cells("A1:D1")
    made.active["XFD1048576"].font = Font(bold=True)
    found = read(made, team_size=2)
    assert found.names == ["Hélène’s Owls", "120"]
    assert '"Autumn cards" (line 1)' in " ".join(found.notes)


def test_merged_cells(read):
    made = book(["Team", "Player"], ["Owls", "Ida"], [None, "Jo"], [None, "Kit"], ["Larks", "Lou"])
    made.active.merge_cells("A2:A4")
    assert read(made, team_size=2).names == ["Owls", "Larks"]
    made = book(["Name"], ["Ida"], [], ["Jo"])
    made.active.merge_cells("A2:A3")
    assert read(made).names == ["Ida", "Jo"]


def test_a_formula_gives_its_saved_result(read):
    made = book(["Name"], ["Ida"], ["=B1"])
    with pytest.raises(RecordError, match="line 3 has a formula"):
        read(made)
    unsaved = '<c r="A3"><f>B1</f><v />'
    assert read(made, (unsaved, '<c r="A3" t="str"><f>B1</f><v>Jo</v>')).names == ["Ida", "Jo"]
    assert read(made, (unsaved, '<c r="A3" t="str"><f>B1</f><v />')).names == ["Ida"]


def test_sheets_that_hold_no_list_are_named_and_ignored(read):
    made = book()
    made.create_sheet("Read me", 0).append(["Doors open at seven."])
    made.create_sheet("Empty")
    made.copy_worksheet(made["Sheet"]).sheet_state = "hidden"
    found = read(made)
    assert found.names == ["Ida", "Jo"]
    assert 'Ignored: "Read me" and "Sheet Copy".' in found.notes[0]


def test_two_lists_are_asked_about(read):
    made = book()
    other = made.create_sheet("March")
    other["A1"], other["A2"] = "Name", "Lou"
    with pytest.raises(RecordError, match=r'Which sheet.*"Sheet" or "March"'):
        read(made)
    assert read(made, ask=lambda question: question.choices.index("March")).names == ["Lou"]


@pytest.mark.parametrize("way", ["hidden", "struck out"])
def test_a_row_that_was_put_aside_is_asked_about(read, way):
    made = book()
    made.active.row_dimensions[3].hidden = way == "hidden"
    made.active["A3"].font = Font(strike=way == "struck out")
    with pytest.raises(RecordError, match=r'"Jo" \(line 3\)'):
        read(made)
    assert read(made, ask=lambda _: 0).names == ["Ida"]


@pytest.mark.parametrize(
    ("after", "cause"),
    [
        ('</sheetData><mergeCells><mergeCell ref="B1:XFD1048576"/></mergeCells>', "too many cells"),
        ("</sheetData>" + " " * 5_000_000, "too many cells"),
        ("", "damaged"),
    ],
    ids=["merged", "long", "broken"],
)
def test_a_workbook_past_reading(read, after, cause):
    with pytest.raises(RecordError, match=cause):
        read(book(), ("</sheetData>", after))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xls", b"\xd0\xcf\x11\xe0"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0"),
        ("a.xlsx", b"PK\x03\x04cut short"),
        ("a.ods", b"PK\x03\x04"),
        ("a.numbers", b"PK\x03\x04"),
    ],
)
def test_another_kind_of_workbook_says_how_to_save_it(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(RecordError, match="Save As"):
        read_entrants(tmp_path / name)


def test_the_contents_count_and_not_the_ending(tmp_path):
    book().save(tmp_path / "a.csv")
    (tmp_path / "a.xlsx").write_text("Name,Paid\nIda,y\nJo,n")
    for name in ("a.csv", "a.xlsx"):
        assert read_entrants(tmp_path / name).names == ["Ida", "Jo"]
