"""A command's `--help`, without the Python types and ranges that typer puts in it."""

import re
from typing import Any

from typer.core import TyperArgument, TyperCommand

_RANGE = re.compile(r"(?:; )?(?:-?\d+<=?)?x[<>]=?-?\d+(?:; )?")


def _name(argument: Any) -> str:
    name = str(argument.metavar or argument.name.upper()).strip("[].")
    name += "..." * (argument.nargs != 1)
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
