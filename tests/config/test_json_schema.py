import json
import tomllib

import jsonschema
import pytest
from internals import SETTINGS, example_of, json_schema, library, standalone
from random_rules import random_rules

import fortyfives_rules as ff

EDITOR = jsonschema.Draft202012Validator(json.loads(json.dumps(json_schema())))


def test_it_takes_every_good_file():
    EDITOR.check_schema(EDITOR.schema)
    good = [tomllib.loads(path.read_text(encoding="utf-8")) for path in library.bundled().values()]
    good += [standalone(random_rules(seed).settings) for seed in range(20)]
    for file in good + [example_of(entry) for entry in SETTINGS.values()]:
        EDITOR.validate(file)


@pytest.mark.parametrize(
    "file",
    [
        {"$schema": "fortyfives.json"},
        {"DEAL": {"Kitty": "2", "cut": "Yes", "packets": "Dealer’s choice"}},
        {"deal": None, "name": 45, "aliases": "ours, theirs"},
        {"deal.packets": "2, 3"},
        {"Scoring": {"Back-To-Zero": "off", "best trump bonus": 10}},
        {"auction": {"name_trump": "After Kitty", "bids": "15, 20", "dealer_hold": "none"}},
        {"table": {"teams": "Cutthroat"}, "play": {"renege": 5, "First Lead": "Dealer's Left"}},
        {"house-rules": {"a": {"When": {"score": {"At Least": "100"}}, "then": {"add": "-5"}}}},
    ],
    ids=str,
)
def test_it_takes_the_spellings_that_we_do(file):
    ff.load(overrides=file)
    EDITOR.validate(file)


@pytest.mark.parametrize(
    ("file", "path", "words"),
    [
        ({"deal": {"kidie": 2, "cut": True}}, ["deal"], "'kidie' does not match"),
        ({"deal": {"kiddie": 6, "cut": True}}, ["deal", "kiddie"], "6"),
        ({"Draw": {"who": "me"}}, ["Draw", "who"], "'me'"),
        (
            {"house_rules": {"a": {"when": {"score": {"above": "x", "below": 5}}}}},
            ["house_rules", "a", "when", "score", "above"],
            "'x'",
        ),
    ],
)
def test_it_blames_the_one_wrong_key(file, path, words):
    (error,) = EDITOR.iter_errors(file)
    assert list(error.path) == path and error.message.startswith(words)
