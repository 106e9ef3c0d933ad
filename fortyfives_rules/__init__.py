"""Forty-Fives by your table's rules. The names in `__all__` are the whole public interface."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.2.0"

if TYPE_CHECKING:
    from .analysis.simulation import duel, simulate
    from .bots import Bot, bot
    from .bots.evaluation import evaluate
    from .cards import Card
    from .engine import events
    from .engine.actions import (
        Action,
        Announce,
        Bid,
        Call,
        DealIn,
        Decline,
        Dig,
        Discard,
        GoOnKiddie,
        GoOnTop,
        Hold,
        Jink,
        Lead,
        Look,
        NameTrump,
        Pass,
        PassLead,
        Play,
        Rob,
        Stop,
        ThrowIn,
    )
    from .engine.game import Game, Outcome
    from .engine.plain_json import to_json
    from .engine.view import View
    from .english.narration import Narrator
    from .errors import (
        AmbiguousMoveError,
        BotError,
        Diagnostic,
        FortyFivesError,
        IllegalMoveError,
        PositionError,
        RecordError,
        RulesetError,
        RulesetWarning,
        UnreadableError,
    )
    from .loading import load
    from .records import load_match, match_from_text, match_to_text, save_match
    from .rules.bidding import Contract
    from .rules.ruleset import Rules
    from .rules.settling import HandScore
    from .validating import validate

__all__ = [
    "Action",
    "AmbiguousMoveError",
    "Announce",
    "Bid",
    "Bot",
    "BotError",
    "Call",
    "Card",
    "Contract",
    "DealIn",
    "Decline",
    "Diagnostic",
    "Dig",
    "Discard",
    "FortyFivesError",
    "Game",
    "GoOnKiddie",
    "GoOnTop",
    "HandScore",
    "Hold",
    "IllegalMoveError",
    "Jink",
    "Lead",
    "Look",
    "NameTrump",
    "Narrator",
    "Outcome",
    "Pass",
    "PassLead",
    "Play",
    "PositionError",
    "RecordError",
    "Rob",
    "Rules",
    "RulesetError",
    "RulesetWarning",
    "Stop",
    "ThrowIn",
    "UnreadableError",
    "View",
    "bot",
    "duel",
    "evaluate",
    "events",
    "load",
    "load_match",
    "match_from_text",
    "match_to_text",
    "save_match",
    "simulate",
    "to_json",
    "validate",
]

# Names are imported on first use, so that each command pays only for what it needs.
_HOMES = {
    "bots": "Bot bot",
    "bots.evaluation": "evaluate",
    "cards": "Card",
    "engine.actions": "Action Announce Bid Call DealIn Decline Discard Hold Jink Look NameTrump "
    "Pass Play Rob Stop Lead PassLead ThrowIn GoOnKiddie GoOnTop Dig",
    "engine.game": "Game Outcome",
    "engine.plain_json": "to_json",
    "engine.view": "View",
    "english.narration": "Narrator",
    "errors": "AmbiguousMoveError BotError Diagnostic FortyFivesError IllegalMoveError "
    "PositionError RecordError RulesetError RulesetWarning UnreadableError",
    "loading": "load",
    "records": "load_match match_from_text match_to_text save_match",
    "rules.bidding": "Contract",
    "rules.ruleset": "Rules",
    "rules.settling": "HandScore",
    "analysis.simulation": "duel simulate",
    "validating": "validate",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "events":
            return import_module(".engine.events", __name__)
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f".{home}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
