"""The `stats` command: each person's record, from the saved matches."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...words import counted, listed, quoted
from .. import output
from ..options import Json, Plain

if TYPE_CHECKING:
    from ...analysis.career import Career, Results

_FIGURES = {"Played": 8, "Won": 6, "Lost": 6, "Bids made": 14}  # Each column's width.
_MANY_FILES = 50  # To play through so many takes about a second.


def stats(
    name: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="Whose record. The default is everyone's."),
    ] = None,
    plain: Plain = False,
    as_json: Json = False,
) -> None:
    """Your record from your saved matches, by ruleset and opponent."""
    from ...analysis.career import careers
    from ...analysis.summaries import summaries
    from ...records.autosave import saved_matches

    output.use_words(plain)
    found, unread = summaries(saved_matches(), _with_progress)
    everyone = careers(match for matches in found.values() for match in matches)
    people = [person for person in everyone if person.overall.matches]
    for path in unread:
        output.say(f"Left out, because it cannot be read: {path}", err=True)
    if name is not None and people:
        known = listed(person.name for person in people)
        people = [person for person in people if person.name.casefold() == name.strip().casefold()]
        if not people:
            text = f"{quoted(name)} has played no whole match; there are records for {known}"
            raise typer.BadParameter(text, param_hint="NAME")
    if as_json:
        output.as_json([*map(_as_json, people)])
    elif people:
        output.say("\n\n".join("\n".join(_lines(person)) for person in people))
    else:
        play = f"{output.program()} play"
        whole = "from its first hand on and with no undo"
        output.say(f"No match has been finished yet, {whole}. To begin one: {play}")


def _with_progress(paths: list[Path]) -> Iterable[Path]:
    if len(paths) < _MANY_FILES or not sys.stderr.isatty():
        return paths
    from rich.console import Console
    from rich.progress import track

    output.say(f"Going through {len(paths):,} saved matches. This is needed only once.", err=True)
    bar = Console(stderr=True)
    return track(paths, "Reading", console=bar, transient=True, disable=output.accessible())


def _as_json(person: "Career") -> dict[str, object]:
    return {
        "name": person.name,
        **asdict(person.overall),
        "rating": person.rating,
        "badges": dict(person.badges),
        "not_counted": person.not_counted,
        "rulesets": {name: asdict(each) for name, each in person.by_ruleset.items()},
        "opponents": {name: asdict(each) for name, each in person.by_opponent.items()},
    }


def _lines(person: "Career") -> Iterator[str]:
    from ...analysis.badges import BADGES

    yield output.wrapped(f"{person.name} {_in_words(person.overall)}.")
    for heading, rows in (("Ruleset", person.by_ruleset), ("Against", person.by_opponent)):
        most_played = dict(sorted(rows.items(), key=lambda row: -row[1].matches))
        yield ""
        if output.accessible():
            yield from (f"{heading} {it}: {_in_words(each)}." for it, each in most_played.items())
        else:
            yield from _table(heading, most_played, [*person.by_ruleset, *person.by_opponent])
    badges = [badge.name for id, badge in BADGES.items() if id in person.badges]
    left_out = counted(person.not_counted, "match", "matches")
    notes = [
        f"Rating against the computer: {person.rating}." if person.rated else "",
        f"Badges: {'; '.join(badges)}." if badges else "",
        f"Not counted: {left_out} with an undo or a given start." if person.not_counted else "",
    ]
    if any(notes):
        yield from ("", *map(output.wrapped, filter(None, notes)))


def _in_words(results: "Results") -> str:
    bids = f", and made {results.made} of {counted(results.bids, 'bid')}" if results.bids else ""
    return f"won {results.won} of {counted(results.matches, 'match', 'matches')}{bids}"


def _table(heading: str, results: Mapping[str, "Results"], labels: list[str]) -> list[str]:
    """It leaves room for any of the labels, so that a person's two tables line up."""
    from rich.cells import cell_len

    room = min(max(map(cell_len, [heading, *labels])), output.width() - sum(_FIGURES.values()))
    layout = [
        {"width": room, "no_wrap": True, "overflow": "crop"},
        *({"width": width, "justify": "right"} for width in _FIGURES.values()),
    ]
    rows = [[heading, *_FIGURES]]
    for label, each in results.items():
        bids = f"{each.made} of {each.bids}" if each.bids else "-"
        rows.append([label, *map(str, (each.matches, each.won, each.matches - each.won)), bids])
    return output.columns(rows, layout, gap=0)
