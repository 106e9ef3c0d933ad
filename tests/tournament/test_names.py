import pytest

from fortyfives_rules.tournament import names


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Seán & Hélène", "HELENE and sean"),
        ("Ann Ash / Eli Elm", "Eli Elm&Ann Ash"),
        ("Ann & Eli Ash", "Eli + Ann Ash"),
        ("Ann & Mary Jo", "Mary-Jo AND Ann"),
        ("Ann, Bea, and Cal", "Cal/Bea/Ann"),
        ("Pat O’Brien Jr.", "pat obrien jr"),
        ("Søren", "Soren"),
    ],
)
def test_small_changes_leave_one_name(one, other):
    assert names.match_key(one) == names.match_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann Ash & Eli Elm", "Ann Elm & Eli Ash"),
        ("John Patrick", "Patrick John"),
        ("Ann & Eli", "Ann"),
        ("Sandy", "S & Y"),
        ("Team 1", "Team 11"),
        ("&", "/"),
        ("かき", "がき"),
    ],
)
def test_different_names_stay_apart(one, other):
    assert names.match_key(one) != names.match_key(other)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("cote", "Zoë Côté/Al"),
        ("al and zoe cote", "Zoë Côté/Al"),
        ("Sean", "Sean"),
        ("seán", "Seán"),
    ],
)
def test_a_name_is_found_without_its_accents(typed, found):
    assert names.find(typed, ["Zoë Côté/Al", "Seán", "Sean"]) == found
