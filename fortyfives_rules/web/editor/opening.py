"""Starting on a game from the catalog, or on a file that a browser has sent."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...config import library
from ...config.layer import MAX_BYTES, Layer, read_file, read_source, stem_of
from ...config.pipeline import resolve
from ...config.reading.source import CURLY_QUOTES, FileError, KeyPath, Report, Source
from ...config.reading.text import tidied
from ...config.schema.outline import BY_PLAYERS
from ...config.writing import standalone
from ...editor.draft import Changes, nested, settings_in, settings_of
from ...editor.file_text import file_text, own_remarks
from ...editor.remarks import Remark
from ...errors import Diagnostic, RulesetError
from ...terms import DEFAULT_RULESET
from ...words import capital, fold, printable, quoted
from ..catalog import Offer, RulesetCatalog
from ..pages import RefusedError
from .work import Origin, Work, work_on

_ADDED_TO_A_GAME = ("house_rules", "customs", BY_PLAYERS)
_STRAIGHT = str.maketrans({mark: "'" if mark in "‘’" else '"' for mark in CURLY_QUOTES})
_LONGEST_NAME = 100


class Fault(NamedTuple):
    line: int | None
    source: str
    text: str


class Unopened(NamedTuple):
    """A file to be mended. `lacks` is what it extends, if that is not in the catalog."""

    name: str
    text: str
    faults: list[Fault]
    lacks: str = ""

    @property
    def has_curly_quotes(self) -> bool:
        return any("curly" in each.text for each in self.faults)


def started(offer: Offer, catalog: RulesetCatalog, *, is_host: bool) -> Work:
    if offer.kind == "bundled":
        return work_on(offer, {}, [])
    work = _from_the_host(offer, catalog, is_host=is_host)
    if offer.path and is_host:
        return work.kept_in(offer.path, file_text(work.draft, work.remarks, offer.path))
    return work


def _from_the_host(offer: Offer, catalog: RulesetCatalog, *, is_host: bool) -> Work:
    remarks = []
    if offer.path and (layer := read_file(offer.path, offer.path.name, Report())):
        remarks = own_remarks(layer) if is_host else []
        own = {("name",): offer.rules.name} | settings_of(layer)
        with suppress(RulesetError):
            if _extends(layer) == "none":
                return _standing_alone(own, remarks)
            for path in resolve(offer.path).paths[-2:-1]:
                if parent := _hosts_parent(path, catalog):
                    return work_on(parent, own, remarks)
    return _standing_alone(settings_in(standalone(offer.rules.settings)), remarks)


def text_of(data: bytes) -> str:
    try:
        return tidied(data, MAX_BYTES)
    except FileError as error:
        raise RefusedError("; ".join(filter(None, (error.problem, error.fix)))) from None


def straightened(text: str) -> str:
    return text.translate(_STRAIGHT)


def opened(name: str, text: str, catalog: RulesetCatalog, build_on: str = "") -> Work | Unopened:
    """`name` tells TOML from YAML, and names rules that have none. It is no path on the host."""
    name = printable(name).replace("\\", "/").rpartition("/")[2][-_LONGEST_NAME:]
    report = Report()
    layer = read_source(Source(name, text), Path(name), report)
    if layer is None or report.errors:
        return Unopened(name, text, _faults(report.diagnostics, layer))
    own, remarks = settings_of(layer), own_remarks(layer)
    if named := own.pop(("name",), "") or stem_of(Path(name)):
        own["name",] = named
    extends, origin = _extends(layer), Origin(stem=stem_of(Path(name)))
    try:
        if extends == "none":
            return _standing_alone(own, remarks)._replace(origin=origin)
        if parent := catalog.find(build_on) if build_on else _on_offer(extends, name, catalog):
            return work_on(parent, own, remarks)._replace(origin=origin)
    except RulesetError as error:
        return Unopened(name, text, _faults(error.diagnostics, layer), extends * bool(build_on))
    fault = f"It builds on {quoted(extends)}, which is not one of the games here."
    return Unopened(name, text, [Fault(None, "", fault)], extends)


def _extends(layer: Layer) -> str:
    return str(layer.tree.get("extends", DEFAULT_RULESET))


def _on_offer(wanted: str, file: str, catalog: RulesetCatalog) -> Offer | None:
    """By name alone, so that nothing a browser says is ever tried as a path."""
    itself = next(iter(library.files_named(stem_of(Path(file)), library.user_folder())), None)
    try:
        if found := library.find_name(wanted, itself):
            return _offer_at(found[0].path, catalog)
    except FileError:  # It could be either of two files, so the person is asked.
        return None
    name = fold(wanted)
    for offer in catalog.offers():
        files = (offer.path.name, stem_of(offer.path)) if offer.path else ()
        if name in map(
            fold, (offer.id, offer.rules.name, *files, *(offer.rules.model.aliases or ()))
        ):
            return offer
    return None


def _offer_at(path: Path, catalog: RulesetCatalog) -> Offer | None:
    if path in library.bundled().values():
        return catalog.find(path.stem)
    return next(
        (it for it in catalog.offers() if it.path and library.same_file(it.path, path)), None
    )


def _hosts_parent(path: Path, catalog: RulesetCatalog) -> Offer | Changes | None:
    if offer := _offer_at(path, catalog):
        return offer
    settings = resolve(path).settings
    return standalone(settings.plain()) if settings else None


def _standing_alone(own: dict[KeyPath, Any], remarks: list[Remark]) -> Work:
    """Its named rules are the draft's own where they can be, so that each can be taken out."""
    labels: dict[KeyPath, Any] = {path: it for path, it in own.items() if len(path) == 1}
    added = {path: value for path, value in own.items() if path[0] in _ADDED_TO_A_GAME}
    with suppress(RulesetError):
        base = {path: value for path, value in own.items() if path not in added}
        return work_on(nested(base), labels | added, remarks)
    return work_on(nested(own), labels, remarks)


def _faults(diagnostics: Iterable[Diagnostic], layer: Layer | None) -> list[Fault]:
    faults = []
    for each in diagnostics:
        if each.severity == "error":
            is_ours = layer is None or each.file == layer.source.name
            line, source = (each.line, each.source) if is_ours else (None, "")
            spot = layer.spots.get(tuple(str(each.key).split("."))) if layer else None
            if line is None and layer and spot and (line := spot.key.line):
                source = layer.source.text.split("\n")[line - 1]
            text = printable(each.message)
            text = text if each.key and text.startswith(each.key) else capital(text)
            faults.append(Fault(line, source.strip()[:200], text + "." * (text[-1] != "?")))
    return faults
