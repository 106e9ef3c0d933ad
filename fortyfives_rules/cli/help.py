"""`--help`: the commands by what a person wants to do, and each one without Python's types."""

import re
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup

PURPOSES = {
    "Play": {
        "play": "Play a match here, against the computer or each other.",
        "serve": "Play in a browser, or on everyone's phones.",
    },
    "Get better": {
        "learn": "Learn the game: the cards, a guided hand, then practice.",
        "review": "See where a match was won and lost.",
        "replay": "Go through a saved match, with every card showing.",
        "stats": "See your record.",
    },
    "With real cards": {
        "score": "Keep score.",
        "tournament": "Run a card party.",
        "ask": "Settle an argument over a card, a trick, a bid or a score.",
    },
    "Your own rules": {
        "list": "See the games there are.",
        "show": "Read or print a game's complete rules.",
        "new": "Write your rules by answering a few questions.",
        "edit": "Change your rules, and nothing else in their file.",
        "explain": "Find a rule by its name, or in your own words.",
        "validate": "Check a rules file, and be told how to mend each fault.",
        "diff": "Compare two games.",
        "link": "Send your rules to someone, as a link or a QR code.",
        "simulate": "See what a rule does to the game.",
    },
    "For programmers": {
        "duel": "Play one bot against another.",
        "schema": "Print the JSON Schema of rules files, for editors.",
    },
}
_WIDEST = max(len(name) for commands in PURPOSES.values() for name in commands)
_RANGE = re.compile(r"(?:; )?(?:-?\d+<=?)?x[<>]=?-?\d+(?:; )?")


class ByPurpose(TyperGroup):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        for purpose, commands in PURPOSES.items():
            with formatter.section(purpose):
                formatter.write_dl([(name.ljust(_WIDEST), job) for name, job in commands.items()])
        with formatter.section("Options"):
            helps = (option.get_help_record(ctx) for option in self.get_params(ctx))
            formatter.write_dl([*filter(None, helps)])


def _name(argument: Any) -> str:
    name = str(argument.metavar or argument.name.upper()).strip("[].")
    name += "" if argument.nargs == 1 else "..."
    return name if argument.required else f"[{name}]"


class PlainHelp(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(_name(it) for it in self.params if isinstance(it, TyperArgument)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        arguments, options = [], []
        for each in self.get_params(ctx):
            if isinstance(each, TyperArgument):
                arguments.append((_name(each).strip("[]"), each.help or ""))
            elif record := each.get_help_record(ctx):
                flags, text = record
                options.append((re.sub("[<>]", "", flags), _RANGE.sub("", text).removesuffix("[]")))
        for heading, rows in (("Arguments", arguments), ("Options", options)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)
