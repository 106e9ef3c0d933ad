"""Edits to untidy files change what was asked for, and lose nothing else."""

import difflib
import json
import os
import random
import re
from pathlib import Path

import pytest
import tomli
import yaml
from untidy_files import nested, random_settings, untidy_file

from fortyfives_rules.config.editing.rules_file import RulesFile
from fortyfives_rules.config.layer import MAX_BYTES, read_mapping, read_written
from fortyfives_rules.config.reading.source import FileError, Report
from fortyfives_rules.config.reading.text import tidied

SEEDS = range(int(os.environ.get("EDIT_SEEDS", 20)))
every_file = pytest.mark.parametrize(
    ("suffix", "seed"), [(suffix, seed) for suffix in (".toml", ".yaml", ".json") for seed in SEEDS]
)
OTHER_READERS = {".toml": tomli.loads, ".yaml": yaml.safe_load, ".json": json.loads}


def said_by(layer):
    def filled(table):
        kept = {key: filled(it) if isinstance(it, dict) else it for key, it in table.items()}
        return {key: it for key, it in kept.items() if it != {}}

    return filled(layer.tree | {str(n): each.tree for n, each in layer.by_players.items()})


def check_says(data, suffix, settings):
    report, text = Report(), tidied(data, MAX_BYTES)
    layer = read_written(text, Path(f"ours{suffix}"), report)
    assert not report.errors, f"{report.diagnostics[0]}\n{text}"
    assert said_by(layer) == said_by(read_mapping(nested(settings), "model", Report())), text
    OTHER_READERS[suffix](text)


def edited(data, suffix, *steps):
    for verb, *arguments in steps:  # Afresh each time, as separate commands would.
        file = RulesFile(f"ours{suffix}", data)
        getattr(file, verb)(*arguments)
        data = file.data
    return data


def sample(suffix, seed):
    rng = random.Random(f"{suffix}{seed}")
    settings = {("extends",): "pei"} | random_settings(rng, 0.5)
    return rng, settings, *untidy_file(rng, suffix, settings)


@every_file
def test_random_edits_lose_nothing(suffix, seed):
    rng, settings, data, encoding, comments = sample(suffix, seed)
    first, changes = data, random_settings(rng, 1)
    for _ in range(10):
        if rng.random() < 0.35:
            path = rng.choice([path for path in settings if path != ("extends",)])
            path = path[:2] if path[0] == "house_rules" and rng.random() < 0.5 else path
            step = "remove", path
            settings = {at: it for at, it in settings.items() if at[: len(path)] != path}
        else:
            path = rng.choice([*changes])
            step, settings[path] = ("put", path, changes[path]), changes[path]
        data = edited(data, suffix, step)
        check_says(data, suffix, settings)
    before, after = first.decode(encoding), data.decode(encoding)
    assert all(after.count(comment) == 1 for comment in comments)
    assert before.startswith("\ufeff") == after.startswith("\ufeff")
    assert {*re.findall(r"\r\n|\r|\n", after)} <= {*re.findall(r"\r\n|\r|\n", before)}


@every_file
def test_a_new_number_changes_one_line_and_setting_it_back_restores_the_bytes(suffix, seed):
    _, settings, data, encoding, _ = sample(suffix, seed)
    for path, value in [(path, it) for path, it in settings.items() if type(it) is int][:6]:
        changed = edited(data, suffix, ("put", path, value + 1))
        lines = [each.decode(encoding).splitlines(keepends=True) for each in (data, changed)]
        assert len([line for line in difflib.ndiff(*lines) if line[0] in "+-"]) == 2
        assert edited(changed, suffix, ("put", path, value)) == data


@every_file
def test_adding_a_setting_and_taking_it_out_restores_the_bytes(suffix, seed):
    rng, settings, data, encoding, _ = sample(suffix, seed)
    more = [(path, it) for path, it in random_settings(rng, 1).items() if path not in settings]
    for path, value in rng.sample(more, min(6, len(more))):
        back = edited(data, suffix, ("put", path, value), ("remove", path))
        assert back.decode(encoding) == data.decode(encoding), path


@every_file
def test_a_list_that_gains_or_loses_an_item_and_is_set_back_is_as_it_was(suffix, seed):
    rng, path, bids = random.Random(seed), ("auction", "bids"), [15, 20, 25, "30 for 60"]
    data, encoding, _ = untidy_file(rng, suffix, {("name",): "Ours", path: bids})
    for other in ([10, *bids], [*bids, "slam"], [15, 20, 22, *bids[2:]], bids[1:], [15, *bids[2:]]):
        changed = edited(data, suffix, ("put", path, other))
        check_says(changed, suffix, {("name",): "Ours", path: other})
        assert edited(changed, suffix, ("put", path, bids)).decode(encoding) == data.decode(
            encoding
        )


@pytest.mark.parametrize(
    ("suffix", "before", "step", "after"),
    [
        (
            ".toml",
            "[Deal]\nkitty = '2'  # Joe\n",
            ("deal.kiddie", 4),
            "[Deal]\nkitty = '4'  # Joe\n",
        ),
        (".toml", "name = 'A'\n", ("name", "Joe's"), 'name = "Joe\'s"\n'),
        (".toml", 'deal.cut = "No"\n', ("deal.cut", True), 'deal.cut = "Yes"\n'),
        (".toml", "Deal.kitty = 2", ("deal.cut", True), "Deal.kitty = 2\nDeal.cut = true"),
        (".toml", "auction.bids = '15, 20'\n", ("auction.bids", [5]), "auction.bids = '5'\n"),
        (".toml", "play.renege = ['5']\n", ("play.renege", "5 J"), "play.renege = ['5', \"J\"]\n"),
        (
            ".toml",
            "[match]\ntarget = 120\n\n# Retired\n[customs.a]\ntext = 'x'\n",
            ("match.hands", 4),
            "[match]\ntarget = 120\nhands = 4\n\n# Retired\n[customs.a]\ntext = 'x'\n",
        ),
        (
            ".toml",
            "#:schema ./s.json\n# Dealing\n[deal]\ncut = true\n",
            ("name", "A"),
            '#:schema ./s.json\nname = "A"\n# Dealing\n[deal]\ncut = true\n',
        ),
        (
            ".toml",
            "name = 'A'\n\n[examples.a]\nask = 'bid'\n",
            ("deal.cut", True),
            "name = 'A'\n\n[deal]\ncut = true\n\n[examples.a]\nask = 'bid'\n",
        ),
        (
            ".yaml",
            "deal:\n    kitty: 2\n",
            ("deal.cut", True),
            "deal:\n    kitty: 2\n    cut: true\n",
        ),
        (".yaml", "deal:\nname: A\n", ("deal.kiddie", 2), "deal:\n  kiddie: 2\nname: A\n"),
        (".yaml", "name: A  # x\n", ("name", "A: B"), "name: 'A: B'  # x\n"),
        (".yaml", "name: A\n...\n", ("deal.cut", True), "name: A\n\ndeal:\n  cut: true\n...\n"),
        (
            ".yaml",
            "customs:\n  a: &a {text: x}\n  b: *a\n",
            ("customs.b.text", "z"),
            "customs:\n  a: &a {text: x}\n  b: { text: z }\n",
        ),
    ],
)
def test_a_value_is_written_in_the_files_own_way(suffix, before, step, after):
    assert edited(before.encode(), suffix, ("put", [step[0]], step[1])).decode() == after


def test_a_line_with_a_comment_is_kept_as_one_and_comes_back():
    data = b"[deal]\nkitty = 4  # Joe's idea\ncut = true\n"
    without = edited(data, ".toml", ("remove", ["deal.kiddie"]))
    assert without == b"[deal]\n# kitty = 4  # Joe's idea\ncut = true\n"
    assert edited(without, ".toml", ("put", ["deal.kiddie"], 4)) == data


def test_a_rule_is_renamed_wherever_it_is_written():
    data = b"[house_rules.a]  # x\nwhen.tricks = 0\n[House_Rules.a.then]\nadd = 5\n"
    renamed = edited(data, ".toml", ("rename", ["house_rules", "a"], "Joe's Rule"))
    assert renamed == data.replace(b".a]", b'."Joe\'s Rule"]').replace(b".a.", b'."Joe\'s Rule".')


def test_a_letter_that_the_encoding_lacks_is_escaped():
    data = 'description = "Hélène"\nname = "A"\n'.encode("cp1252")
    changed = edited(data, ".toml", ("put", ["name"], "Côté ♥"))
    assert changed == 'description = "Hélène"\nname = "Côté \\u2665"\n'.encode("cp1252")


@pytest.mark.parametrize("step", [("put", ["customs.a.text"], "z"), ("remove", ["customs.a"])])
def test_a_value_that_a_yaml_alias_shares_is_not_changed_for_both(step):
    with pytest.raises(FileError, match="cannot be changed alone"):
        edited(b"customs:\n  a: &a {text: x}\n  b: *a\n", ".yaml", step)


@pytest.mark.parametrize("name", ["Whose deal?", "? or not", "Nana's: the best"])
def test_text_that_cannot_stand_bare_in_yaml_is_quoted(name):
    file = RulesFile("ours.yaml", b"customs:\n  talk: {text: Hush}\n")
    file.put(["customs.talk.text"], name)
    # The phone app has only this loader, which is stricter than the one in C.
    assert yaml.load(file.data, yaml.BaseLoader) == {"customs": {"talk": {"text": name}}}
