"""What the tests of rules files and their English need beyond the public API, in one place."""

from fortyfives_rules.config import library, merging
from fortyfives_rules.config.library import bundled
from fortyfives_rules.config.lookup.recipes import recipes
from fortyfives_rules.config.lookup.search import search
from fortyfives_rules.config.lookup.setting_words import setting_words
from fortyfives_rules.config.merging import FIXED
from fortyfives_rules.config.pipeline import resolve
from fortyfives_rules.config.reading.text import KIB, tidied
from fortyfives_rules.config.schema.json_schema import json_schema
from fortyfives_rules.config.schema.outline import ANY_NAME, BY_PLAYERS, SETTINGS
from fortyfives_rules.config.schema.settings import DEFAULT_CONTRACTS, Settings
from fortyfives_rules.config.writing import standalone, to_json, to_toml, to_yaml
from fortyfives_rules.english import reference, rulebook
from fortyfives_rules.english.differences import differences, positions
from fortyfives_rules.english.house import house_rule_sentence
from fortyfives_rules.english.looking_up import rule_at_this_table
from fortyfives_rules.english.reference import diagnostics_page, example_of
from fortyfives_rules.english.rulebook import sections, topics_of
from fortyfives_rules.findings import facts_in, wordings

__all__ = [
    "ANY_NAME",
    "BY_PLAYERS",
    "DEFAULT_CONTRACTS",
    "FIXED",
    "KIB",
    "SETTINGS",
    "Settings",
    "bundled",
    "diagnostics_page",
    "differences",
    "example_of",
    "facts_in",
    "house_rule_sentence",
    "json_schema",
    "library",
    "merging",
    "positions",
    "recipes",
    "reference",
    "resolve",
    "rule_at_this_table",
    "rulebook",
    "search",
    "sections",
    "setting_words",
    "standalone",
    "tidied",
    "to_json",
    "to_toml",
    "to_yaml",
    "topics_of",
    "wordings",
]
