"""What tests share beyond the public API, so that moving code changes this file alone.

A test of one module may import that module itself.
"""

from memory_store import MemoryStore

from fortyfives_rules.analysis.bot_matches import play_match
from fortyfives_rules.bots import hints
from fortyfives_rules.bots.match_chances import MatchChances, match_chances
from fortyfives_rules.bots.memory import Memory
from fortyfives_rules.bots.readiness import expert_installed
from fortyfives_rules.cards import ALL_CARDS, Style, cards_text, in_symbols, in_words, read_cards
from fortyfives_rules.cli import app, keyboard
from fortyfives_rules.config import library, merging
from fortyfives_rules.config.library import bundled, user_folder
from fortyfives_rules.config.lookup.recipes import recipes
from fortyfives_rules.config.lookup.setting_words import setting_words
from fortyfives_rules.config.merging import FIXED
from fortyfives_rules.config.pipeline import resolve
from fortyfives_rules.config.reading.text import KIB, tidied
from fortyfives_rules.config.schema.json_schema import json_schema
from fortyfives_rules.config.schema.outline import ANY_NAME, BY_PLAYERS, SETTINGS
from fortyfives_rules.config.schema.search import search
from fortyfives_rules.config.schema.settings import DEFAULT_CONTRACTS, Settings
from fortyfives_rules.config.writing import standalone, to_json, to_toml, to_yaml
from fortyfives_rules.editor.controller import Editor
from fortyfives_rules.editor.disk import DiskLibrary
from fortyfives_rules.engine.game import Series, deals, from_pack, moves, rewound
from fortyfives_rules.engine.pack import Pack, Stack, StackedPack
from fortyfives_rules.engine.view import following
from fortyfives_rules.english import reference, rulebook
from fortyfives_rules.english.differences import differences, positions
from fortyfives_rules.english.house import house_rule_sentence
from fortyfives_rules.english.looking_up import rule_at_this_table
from fortyfives_rules.english.reference import diagnostics_page, example_of
from fortyfives_rules.english.rulebook import sections, topics_of
from fortyfives_rules.errors import RecordError
from fortyfives_rules.findings import facts_in, wordings
from fortyfives_rules.pad.controller import Picked, Typed
from fortyfives_rules.records import autosave
from fortyfives_rules.records.autosave import (
    SaveFile,
    matches_folder,
    saved_matches,
    unfinished_matches,
)
from fortyfives_rules.records.reading import read_record
from fortyfives_rules.rules.scoring import PlayedHand
from fortyfives_rules.storage.store import FileStore
from fortyfives_rules.table.controller import TableController, TableOptions
from fortyfives_rules.table.match import LiveMatch
from fortyfives_rules.table.seating import Seating, named_seats
from fortyfives_rules.terms import FACTS
from fortyfives_rules.tournament.entrant_list import read_entrants

__all__ = [
    "ALL_CARDS",
    "ANY_NAME",
    "BY_PLAYERS",
    "DEFAULT_CONTRACTS",
    "FACTS",
    "FIXED",
    "KIB",
    "SETTINGS",
    "DiskLibrary",
    "Editor",
    "FileStore",
    "LiveMatch",
    "MatchChances",
    "Memory",
    "MemoryStore",
    "Pack",
    "Picked",
    "PlayedHand",
    "RecordError",
    "SaveFile",
    "Seating",
    "Series",
    "Settings",
    "Stack",
    "StackedPack",
    "Style",
    "TableController",
    "TableOptions",
    "Typed",
    "app",
    "autosave",
    "bundled",
    "cards_text",
    "deals",
    "diagnostics_page",
    "differences",
    "example_of",
    "expert_installed",
    "facts_in",
    "following",
    "from_pack",
    "hints",
    "house_rule_sentence",
    "in_symbols",
    "in_words",
    "json_schema",
    "keyboard",
    "library",
    "match_chances",
    "matches_folder",
    "merging",
    "moves",
    "named_seats",
    "play_match",
    "positions",
    "read_cards",
    "read_entrants",
    "read_record",
    "recipes",
    "reference",
    "resolve",
    "rewound",
    "rule_at_this_table",
    "rulebook",
    "saved_matches",
    "search",
    "sections",
    "setting_words",
    "standalone",
    "tidied",
    "to_json",
    "to_toml",
    "to_yaml",
    "topics_of",
    "unfinished_matches",
    "user_folder",
    "wordings",
]
