from pathlib import Path

from ...tournament import saving
from .. import documents


def beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-pages.html")


def save_printout(path: Path, html: str) -> str:
    documents.check_kind(path)
    saving.export(path, html, (".html", ".htm"))
    return f"The pages are in {path}. Open it in a web browser, and print from there."
