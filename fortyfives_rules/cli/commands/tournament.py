"""The commands of a card party."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from ...tournament.terms import Page, PartyFormat, RankBy, TieBreak, TournamentError
from ...words import listed
from .. import output
from ..options import (
    Force,
    Json,
    Output,
    Players,
    RulesetOption,
    Set,
    chosen_rules,
    overrides,
    split,
)

app = typer.Typer(
    help="Run a card party. To begin: fortyfives tournament run night.toml",
    no_args_is_help=True,
    rich_markup_mode=None,
)

File = Annotated[Path, typer.Argument(metavar="FILE", help="The tournament's file.")]
Name = Annotated[list[str], typer.Argument(metavar="NAME", help="A team or a player.")]
OnlyRound = Annotated[int | None, typer.Option("--round", metavar="N", help="Only this round.")]
FromRound = Annotated[
    int | None,
    typer.Option(metavar="N", help="The default is the first round after any with a result."),
]
RankByOption = Annotated[
    RankBy | None,
    typer.Option(case_sensitive=False, help="Usually wins; in a rotation, points."),
]
TieBreaks = Annotated[
    str | None,
    typer.Option(
        metavar="LIST", help=f"In order, with commas: {listed([*TieBreak, 'none'], 'or')}."
    ),
]
SharePlaces = Annotated[
    bool | None,
    typer.Option(
        "--share-places/--no-share-places",
        help="As in Cape Breton: after 18, 18 and 16 wins, the 16 is second.",
    ),
]


@app.command()
def new(
    file: File,
    form: Annotated[
        PartyFormat, typer.Option("--format", case_sensitive=False, help="How it is run.")
    ],
    entrants: Annotated[
        Path | None,
        typer.Option(metavar="LIST", help="A text file of names, a CSV file or an .xlsx file."),
    ] = None,
    ruleset: RulesetOption = None,
    players: Players = None,
    settings: Set = None,
    rounds: Annotated[int | None, typer.Option(metavar="N", help="How many rounds.")] = None,
    meetings: Annotated[
        int, typer.Option(metavar="N", help="In a round robin: how often each meets each other.")
    ] = 1,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same seating.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="For the top of each printed page.")
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="HEADING",
            help="The heading or number of a column with names. May be repeated.",
        ),
    ] = None,
    earlier: Annotated[
        list[Path] | None,
        typer.Option(
            "--from",
            metavar="FILE",
            help="Seed a play-off from this tournament's standings. Repeat it for a season, "
            "or for groups.",
        ),
    ] = None,
    top: Annotated[
        int | None, typer.Option(metavar="N", min=2, help="With --from: how many go through.")
    ] = None,
    rank_by: RankByOption = None,
    tie_breaks: TieBreaks = None,
    share_places: SharePlaces = None,
) -> None:
    """Start a tournament, and seat it."""
    from ...tournament import starting, stored
    from ...tournament.event import Entrant, Ranking
    from ...tournament.season import Season
    from ..desk.setting_up import listed_entrants, open_event
    from ..desk.showing import show_matching

    if bool(earlier) == (entrants is not None):
        raise TournamentError("give either --entrants LIST or, for a play-off, --from FILE")
    if top is not None and not earlier:
        raise TournamentError("--top goes with --from")
    if earlier and form is PartyFormat.ROTATION:
        raise TournamentError("a play-off is between teams, so it cannot be a rotation")
    if seed is not None and seed.bit_length() > 63:
        raise TournamentError("--seed takes a number of up to 18 digits")
    stored.check_new(file)
    breaks = None if tie_breaks is None else split(tie_breaks)
    ranking = Ranking.usual(form).amended(rank_by, breaks, share_places)
    season = stored.read_season(earlier or [])
    if season and ruleset is None and (settings or players is not None):
        flag = "--set" if settings else "--players"
        raise TournamentError(f"with --from, {flag} needs -r, to say which rules it changes")
    if season and ruleset is None:
        rules = season[0].rules
    else:
        rules = chosen_rules(ruleset, overrides(settings), players).rules
    if entrants is None:
        seeds, notes = starting.qualifiers(season, top, rules)
    else:
        names, notes = listed_entrants(entrants, form, rules, columns or ()), []
        seeds = [*map(Entrant, names)]
    event = starting.start(
        title or file.stem,
        form,
        rules,
        seeds,
        seed=seed,
        length=rounds,
        ranking=ranking,
        meetings=meetings,
    )
    open_event(file, event, notes)
    if earlier:
        show_matching(Season(season), earlier)
    output.say(f"To take results: {output.program()} tournament run {output.as_typed(file)}")


@app.command()
def seating(
    file: File,
    only_round: OnlyRound = None,
    by_name: Annotated[bool, typer.Option("--by-name", help="In alphabetical order.")] = False,
    as_json: Json = False,
) -> None:
    """Show who plays where, in every round that is known."""
    from ...tournament.reports import seating_json
    from ...tournament.stored import read_event
    from ..desk import showing

    event = read_event(file)
    rounds = event.rounds if only_round is None else [event.round(only_round)]
    if as_json:
        output.as_json(seating_json(event, rounds))
        return
    for each in rounds:
        if each is not rounds[0]:
            output.say()
        if by_name:
            showing.show_by_name(event, each)
        else:
            showing.show_round(event, each)


# Unknown options are let through, since a score such as -20 looks like one.
@app.command(context_settings={"ignore_unknown_options": True})
def result(
    file: File,
    number: Annotated[int, typer.Argument(metavar="ROUND", help="Its number.")],
    table: Annotated[int, typer.Argument(metavar="TABLE", help="Its number.")],
    scores: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SCORE...",
            help='One for each side, in the order of the seating; or "off" for a game not played; '
            'or "clear" to take a result back.',
        ),
    ] = None,
    winner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who won, if the scores do not show it.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Take a result that would otherwise be queried.")
    ] = False,
) -> None:
    """Enter a table's result, or correct it."""
    from ...tournament import stored
    from ...tournament.reports import outcome
    from ...tournament.results import doubt, read_result, record
    from ..desk.showing import tell

    with stored.changing(file) as event:
        seated = event.round(number).table(table)
        given = read_result(seated, scores or [], winner)
        if not force and (query := doubt(event, number, seated, given)):
            raise TournamentError(f"{query}. To save it as it is, add --force")
        told = record(event, number, seated, given)
    tell([f"Round {number}, table {table}: {outcome(seated)}.", *told])


@app.command()
def card(
    file: File,
    name: Name,
    wins: Annotated[int, typer.Argument(metavar="WINS", help="How many holes are punched.")],
    played: Annotated[
        int | None, typer.Option(metavar="N", help="The games played, if they sat any out.")
    ] = None,
) -> None:
    """Enter one card's total wins, at the end of a progressive night."""
    from ...tournament import stored
    from ...tournament.results import hand_in
    from ..desk.showing import tell

    with stored.changing(file) as event:
        told = hand_in(event, event.entrant(" ".join(name)), wins, played)
    tell(told)


@app.command()
def standings(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Several files make a season.")
    ],
    rank_by: RankByOption = None,
    tie_breaks: TieBreaks = None,
    share_places: SharePlaces = None,
    csv: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help='Save them for a spreadsheet; "-" prints the CSV.'),
    ] = None,
    to: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Save them as a page to print (.html)."
        ),
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Show the places and the prizes."""
    from ...tournament import reports, stored
    from ...tournament.pages import standings_page
    from ...tournament.standings import standings as ranked
    from ..desk.showing import save_printout, save_standings, show_matching, show_standings, tell

    prints_csv = csv == Path("-")
    if as_json and prints_csv:
        raise TournamentError("--json and --csv cannot both be printed; give --csv a file")
    events = stored.read_season(files)
    breaks = None if tie_breaks is None else split(tie_breaks)
    found = ranked(events, events[0].ranking.amended(rank_by, breaks, share_places))
    if csv and not prints_csv:
        save_standings(csv, found, force=force)
    if prints_csv:
        output.document(reports.standings_csv(found))
    elif as_json:
        output.as_json(reports.standings_json(found))
    else:
        show_standings(found)
    is_data = prints_csv or as_json
    show_matching(found.season, files, err=is_data)
    if csv and not is_data:
        tell([f"Saved in {csv}."])
    if to:
        tell([save_printout(to, standings_page(found), force=force)], err=is_data)


@app.command()
def add(file: File, name: Name, from_round: FromRound = None) -> None:
    """Seat a late arrival, or someone who has come back.

    They play in the round that is under way if those who are sitting it out make up a table.
    """
    from ...tournament import changes, stored
    from ..desk.showing import tell

    with stored.changing(file) as event:
        told = changes.add(event, " ".join(name), from_round)
    tell(told)


@app.command()
def drop(file: File, name: Name, from_round: FromRound = None) -> None:
    """Take someone out of the rounds to come."""
    from ...tournament import changes, stored
    from ..desk.showing import tell

    with stored.changing(file) as event:
        told = changes.drop(event, " ".join(name), from_round)
    tell(told)


@app.command()
def rename(
    file: File,
    name: Annotated[str, typer.Argument(metavar="NAME", help="As it is now, in quotes.")],
    right: Annotated[str, typer.Argument(metavar="NEW", help="As it should be, in quotes.")],
) -> None:
    """Mend a misspelt name. The seating and results stay."""
    from ...tournament import changes, stored
    from ..desk.showing import tell

    with stored.changing(file) as event:
        told = changes.rename(event, name, right)
    tell(told)


@app.command("print")
def print_pages(
    file: File,
    pages: Annotated[
        list[Page] | None,
        typer.Argument(
            metavar="[PAGE]...",
            case_sensitive=False,
            help=f"Any of {listed(Page)}. The default is all.",
        ),
    ] = None,
    only_round: OnlyRound = None,
    to: Output = None,
    force: Force = False,
) -> None:
    """Make the pages for the hall, to print from a web browser."""
    from ...tournament.pages import printout
    from ...tournament.stored import read_event
    from ..desk.showing import beside, save_printout, tell

    html = printout(read_event(file), pages or (), only_round)
    if to is None and not sys.stdout.isatty():
        output.document(html)
    else:
        tell([save_printout(to or beside(file), html, force=force)])


@app.command()
def run(
    file: File,
    cards: Annotated[
        bool, typer.Option("--cards", help="Ask for each card's total wins, not each result.")
    ] = False,
) -> None:
    """Run the night from a desk that asks for each result.

    If the file is not there yet, it first asks how to set the night up.
    """
    from .. import keyboard
    from ..desk.setting_up import interview
    from ..desk.taking_results import Desk

    keyboard.edit_lines()
    desk = None
    try:
        if os.path.lexists(file) or interview(file):
            desk = Desk(file, by_cards=cards)
            desk.run()
    except EOFError:
        output.say()
        if not file.exists():
            raise TournamentError(f"the answers ran out, so {file} was not made") from None
    if desk:
        desk.close()
