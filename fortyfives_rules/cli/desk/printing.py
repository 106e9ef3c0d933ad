from pathlib import Path

from ...storage.outputs import OutputKind
from ...tournament.exports import standings_csv
from ...tournament.pages import hall_style
from ...tournament.standings import Line, Standings
from .. import documents


def beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-pages.html")


def save_printout(path: Path, html: str, *, force: bool = False) -> str:
    documents.save(path, html, OutputKind("a tournament's pages", hall_style()), force=force)
    return f"The pages are in {path}. Open it in a web browser, and print from there."


def save_standings(path: Path, standings: Standings, *, force: bool) -> None:
    heading = ",".join(f'"{field}"' for field in Line._fields[:3])
    kind = OutputKind("a file of standings", heading)
    documents.save(path, standings_csv(standings), kind, force=force)
