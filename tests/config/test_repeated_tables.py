import pytest

import fortyfives_rules as ff

RULE = "[house_rules.ours]\nwhen = { score = { at_least = 100 } }\nthen = { points = 0 }\n"


def faults(tmp_path, text, name="ours.toml"):
    (tmp_path / name).write_text(text)
    return ff.validate(tmp_path / name)


@pytest.mark.parametrize(
    "more",
    [
        "when = { sets = 3 }",
        "When = { sets = 3 }",
        "when.sets = 3",
        "[house_rules.ours.when]\nsets = 3",
        '[house_rules.ours]\nwhen = { sets = 3 }\nthen = { outcome = "lose" }',
    ],
)
def test_a_second_rule_under_one_name_is_never_merged_into_the_first(tmp_path, more):
    (fault,) = faults(tmp_path, RULE + more)
    assert (fault.severity, fault.line) == ("error", 4)
    assert "given twice" in fault.message and "a name of its own" in fault.message


def test_braces_after_dotted_keys_are_a_repeat_too(tmp_path):
    (fault,) = faults(tmp_path, "deal.kiddie = 2\ndeal = { cut = true }")
    assert "deal is given twice" in fault.message


def test_the_same_in_yaml(tmp_path):
    text = "house_rules:\n  ours:\n    when: {score: 5}\n    then: {add: 5}\n    when: {sets: 3}\n"
    (fault,) = faults(tmp_path, text, "ours.yaml")
    assert "a name of its own" in fault.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("when = { score >= 100 }", "at_least"),
        ("then = { score = 0 }", '"points", for this hand'),
        ('then = { outcome = "lose" }', "has no conditions"),
    ],
)
def test_a_beginners_house_rule_gets_the_right_advice(tmp_path, text, words):
    (fault,) = faults(tmp_path, f"[house_rules.ours]\n{text}")
    assert words in fault.message
