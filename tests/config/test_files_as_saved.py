"""Files as people save them give the same rules as a clean one, or the cause is named."""

import codecs
import json
import os

import pytest
from rules_files import only_diagnostic, own_folder, saved  # noqa: F401

import fortyfives_rules as ff

TOML = 'name = "Café’s"\nextends = "pei"\n\n[deal]\nkiddie = 2\n'
YAML = "name: Café’s\nextends: pei\n\ndeal:\n  kiddie: 2\n"
WAYS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "a mark on every line": lambda text: text.replace("\n", "\n\ufeff"),
    "zero-width spaces": lambda text: text.replace("ei", "e\u200bi").replace("2", "2\u200b"),
    "marks of direction": lambda text: text.replace("\n", "\u200e\n").replace("dd", "d\xadd"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("text", "name"), [(TOML, "a.toml"), (YAML, "a.yaml")], ids=["toml", "yaml"]
)
def test_encodings_and_line_ends(text, name, way):
    rules = ff.load(saved(WAYS[way](text), name))
    assert (rules.name, rules) == ("Café’s", ff.load("pei", {"deal.kiddie": 2}))
    assert only_diagnostic(saved(WAYS[way](text.replace("kiddie", "kidie")), name)).line == 5


@pytest.mark.parametrize(
    ("text", "name"),
    [(YAML, "A.YML"), (TOML, "rules.toml.txt"), (TOML, "rules.txt"), (YAML, "rules")],
)
def test_file_names(text, name):
    assert ff.load(saved(text, name)) == ff.load("pei", {"deal.kiddie": 2})


@pytest.mark.parametrize(
    ("written", "clean"),
    [
        ("[DEAL]\nKitty = 1", {"deal.kiddie": 1}),
        ('[Scoring]\nBack-To-Zero = "75"', {"scoring.back_to_zero": 75}),
        ('[scoring]\n"back to zero" = "off"', {}),
        ('[auction]\nname_trump = "After Kitty"', {"auction.name_trump": "after-kiddie"}),
        ('[deal]\npackets = "Dealer’s choice"', {"deal.packets": "dealers-choice"}),
        ('[deal]\ncut = "Yes"', {"deal.cut": True}),
        ("[table]\nteams = false", {"table.teams": "none"}),
        ('[play]\nrenege = "5, j, a♥"', {"play.renege": "5 J AH"}),
        ('[play]\nrenege = [5, "ah", "T"]', {"play.renege": "5 AH 10"}),
        ('[play]\nrenege = "the five of trumps"', {"play.renege": "5"}),
        ('[auction]\nbids = "15, 20, 25, 30, 30_FOR_60"', {}),
        ("Play:\n  First Lead: Dealer's Left", {"play.first_lead": "dealers-left"}),
        ("play:\n  renege: off", {"play.renege": "none"}),
        ("auction:\n  dealer_hold: no", {}),
        ("match:\n  target: 045", {"match.target": 45}),
        ("draw:\n  who: ｎｏｂｏｄｙ", {"draw.who": "nobody"}),
        (
            "deal = {\n  kiddie = 1,  # Ours.\n  cut = true,\n}",
            {"deal": {"kiddie": 1, "cut": True}},
        ),
        ('{"$schema": "fortyfives.json", "deal": {"cut": true}}', {"deal.cut": True}),
        ("match.target: 45", {"match.target": 45}),
        ("---\ndeal: {cut: on}\n...", {"deal.cut": True}),
    ],
)
def test_spellings(written, clean):
    assert ff.load(saved(written, "ours.txt")) == ff.load(overrides=clean)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"# kiddie = 2\n", "but for comments"),
        (b"PK\x03\x04word/document.xml", "word-processor"),
        (b"{\\rtf1\\ansi kiddie}", "word-processor"),
        (b"%PDF-1.4", "PDF"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x01\x02\x03", "not a text file"),
    ],
)
def test_what_is_not_a_rules_file(content, cause):
    assert cause in only_diagnostic(saved(content)).problem


def test_a_folder(tmp_path):
    assert "folder" in only_diagnostic(tmp_path).problem


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_being_opened():
    os.mkfifo("pipe.toml")
    assert "not a regular file" in only_diagnostic("pipe.toml").problem


@pytest.mark.parametrize("name", ["", "a\0b.toml", "x" * 5000, "~nobody-here/x", "\ud800"], ids=len)
def test_an_impossible_name(name):
    assert "there is no" in only_diagnostic(name).problem


def test_the_size_limit():
    text = 'name = "x"\n'.ljust(256 * 1024, "#")
    assert ff.validate(saved(text)) == []
    assert "256 KiB" in only_diagnostic(saved(text + "#")).problem


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", "a = " + "[" * 5000 + "]" * 5000),
        ("a.toml", "a = " + "{a = " * 5000),
        ("a.toml", "a." * 5000 + "a = 1"),
        ("a.toml", "[" + "a." * 5000 + "a]"),
        ("a.yaml", "a: " + "[" * 5000),
        ("a.yaml", "".join(" " * depth + "a:\n" for depth in range(22))),
    ],
    ids=lambda it: it[:8],
)
def test_the_nesting_limit(name, text):
    assert "20 levels" in only_diagnostic(saved(text, name)).problem


def test_the_limit_on_extends():
    saved('extends = "merrimack-valley"', "1.toml")
    for depth in range(2, 22):
        saved(f'extends = "{depth - 1}.toml"', f"{depth}.toml")
    assert ff.validate("20.toml") == []
    assert "20 files deep" in only_diagnostic("21.toml").problem


def test_the_limit_on_house_rules_counts_inherited_ones():
    def rules(numbers):
        return "".join(f"[house_rules.r{n}]\nthen.add = 5\n" for n in numbers)

    assert ff.validate(saved(rules(range(200)), "full.toml"), quick=True) == []
    assert "200 house rules" in only_diagnostic(saved(rules(range(201)))).problem
    assert (
        "200 house rules"
        in only_diagnostic(saved('extends = "full.toml"\n' + rules([200]))).problem
    )


def test_runaway_aliases():
    lines = ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(12))]
    assert "aliases" in only_diagnostic(saved("\n".join(lines), "a.yaml")).problem


def test_aliases_cannot_multiply_long_text():
    text = f"name: &a {'5 ' * 50_000}\nplay:\n  renege: [{'*a, ' * 50}]"
    assert "aliases" in only_diagnostic(saved(text, "a.yaml")).problem


def test_the_limit_on_values_holds_in_toml_too():
    assert "20,000" in only_diagnostic(saved(f"aliases = [{'1, ' * 20_001}]")).problem


def test_a_message_does_not_repeat_a_huge_key():
    assert len(str(only_diagnostic(saved("a " * 5000 + "= 1")))) < 1500


@pytest.mark.parametrize(("text", "kind"), [(TOML, "toml"), (YAML, "yaml")], ids=["toml", "yaml"])
def test_a_markdown_fence_is_passed_over(text, kind):
    fenced = f"```{kind}\n{text}```\n"
    assert ff.load(saved(fenced, f"a.{kind}")) == ff.load("pei", {"deal.kiddie": 2})
    assert only_diagnostic(saved(fenced.replace("kiddie", "kidie"), f"a.{kind}")).line == 6


def test_a_modest_alias_is_read():
    text = "house_rules:\n  a: &rule {when: {tricks: 5}, then: {add: 5}}\n  b: *rule\n"
    rules = ff.load(saved(text, "a.yaml")).settings["house_rules"]
    assert rules == dict.fromkeys("ab", {"when": {"tricks": 5}, "then": {"add": 5}})  # noqa: RUF024


@pytest.mark.parametrize(("name", "line"), [("a.toml", "no setting\n"), ("a.yaml", "~: 1\n")])
def test_a_flood_of_mistakes_is_cut_short(name, line):
    found = ff.validate(saved(line * 5000, name))
    assert len(found) == 101
    assert "stopped here" in found[-1].problem


@pytest.mark.parametrize("indent", [None, "\t"])
def test_json_with_an_escaped_emoji(indent):
    name = "Friday 🃏 👨\u200d👩 \\ud83c"
    text = json.dumps({"name": name, "deal": {"kiddie": 2}}, indent=indent)
    assert ff.load(saved(text, "a.json")).name == name
    found = only_diagnostic(saved(text.replace("kiddie", "kidie"), "a.json"))
    assert found.source[found.column - 1 :].startswith('"kidie"')


def test_of_several_merged_tables_the_first_to_give_a_key_wins():
    text = (
        "house_rules:\n  a: &a {when: {tricks: 5}, then: {add: 5}}\n"
        "  b: &b {when: {tricks: 4}, then: {add: 10}}\n  c: {<<: [*b, *a], when: {tricks: 3}}\n"
    )
    rules = ff.load(saved(text, "a.yaml")).settings["house_rules"]
    assert rules["c"] == {"when": {"tricks": 3}, "then": {"add": 10}}
