import tomli
from hypothesis import given
from hypothesis import strategies as st

from fortyfives_rules.storage.comments import carry_comments

SCORE = r"# \d+, \d+"


def hands(*lines):
    return "\n".join(["# Banner", "hands = [", *(f"  {line}" for line in lines), "]", ""])


def test_a_comment_stays_with_its_line_as_the_line_changes():
    old = hands('"a",', "# Disputed", '"b", # Ask Ann', '"c",')
    new = hands('"z",', '"a",', '"bb",', '"c",')
    assert carry_comments(old, new) == hands(
        '"z",', '"a",', "# Disputed", '"bb",  # Ask Ann', '"c",'
    )


def test_a_comment_at_the_end_of_a_list_is_not_pushed_down_it():
    old, new = hands('"a",', "# Supper"), hands('"a",', '"b",')
    assert carry_comments(old, new) == hands('"a",', "# Supper", '"b",')


def test_a_comment_outlasts_its_line():
    old, new = hands('"a",', '"bbbbbb",  # Why', '"c",'), hands('"a",', '"c",')
    assert carry_comments(old, new) == hands('"a",', "# Why", '"c",')


def test_the_programs_own_comments_are_worked_out_afresh():
    old = hands('"a",  # 5, 25', '"b",  # 10, 50  # Lucky', '"c",  # 20, 70 at last')
    new = hands('"a",  # 0, 30', '"b",  # 5, 55', '"c",  # 15, 75')
    carried = carry_comments(old, new, SCORE)
    assert carried == hands(
        '"a",  # 0, 30', '"b",  # 5, 55  # Lucky', '"c",  # 15, 75  # 20, 70 at last'
    )
    assert carry_comments(carried, new, SCORE) == carried


def test_a_hash_inside_a_name_is_no_comment():
    assert carry_comments(hands('"Team #1",'), hands('"Aces",')) == hands('"Aces",')


ITEMS = st.lists(
    st.sampled_from(['"a",', '"b #2",', "{ n = 1 },", "{ n = 1, m = 2 },"]), max_size=5
)


@given(ITEMS, ITEMS, st.lists(st.tuples(st.integers(0, 20), st.booleans()), max_size=6))
def test_every_comment_is_kept_once_and_no_value_changes(before, after, places):
    lines, new = (
        [*hands(*before).split("\n"), "[rules]", "x = 1"],
        hands(*after) + "[rules]\nx = 1\n",
    )
    for number, (place, beside) in enumerate(places):
        at = 1 + place % (len(lines) - 1)
        if beside:
            lines[at] += f" # note {number}."
        else:
            lines.insert(at, f"# note {number}.")
    once = carry_comments("\n".join(lines), new)
    for text in (once, carry_comments(once, new)):
        assert tomli.loads(text) == tomli.loads(new) and text.count("# Banner") == 1
        assert [text.count(f"# note {n}.") for n in range(len(places))] == [1] * len(places)
