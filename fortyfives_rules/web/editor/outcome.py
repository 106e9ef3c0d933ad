"""What a form's answers would do to the draft, told before they are taken."""

from collections.abc import Sequence
from typing import NamedTuple

from ...editor import edits, review
from ...editor.draft import Draft
from ...editor.labels import in_plain_words
from ...editor.snags import Snag
from ...errors import RulesetError, UnreadableError
from ...words import printable
from .forms.form import Form
from .rows import Rows

_MOST_LINES = 8


class Outcome(NamedTuple):
    """With no draft `after` it, the `problem` or one of the form's fields says why."""

    after: Draft | None = None
    edit: edits.Edit = edits.Edit()
    problem: str = ""
    ways: Sequence[str] = ()


class Preview(NamedTuple):
    lines: Sequence[str] = ()
    cautions: Sequence[str] = ()


def outcome_of(draft: Draft, form: Form, ways: Sequence[int]) -> Outcome:
    if any(field.fault for field in form.fields):
        return Outcome()
    try:
        edit = form.edit()
        after = edits.edited(draft, edit, ways) if edit != edits.Edit() else draft
    except UnreadableError as error:
        return Outcome(problem=f"{in_plain_words(str(error))}.")
    except RulesetError as error:
        return Outcome(problem=f"{in_plain_words(error.diagnostics[0].problem)}.")
    if isinstance(after, Snag):
        return Outcome(problem=in_plain_words(after.problem), ways=[it.label for it in after.ways])
    return Outcome(after, edit)


def preview_of(draft: Draft, outcome: Outcome) -> Preview:
    if outcome.after is None or outcome.after is draft:
        return Preview()
    lines = [*map(printable, review.what_changed(draft, outcome.after))]
    if more := lines[_MOST_LINES + 1 :]:
        lines[_MOST_LINES:] = [f"And {len(more) + 1} more changes."]
    known = {row.label for row in Rows(draft).warnings()}
    warnings = [row.label for row in Rows(outcome.after).warnings() if row.label not in known]
    return Preview(lines, [*losses(draft, outcome), *warnings])


def losses(draft: Draft, outcome: Outcome) -> list[str]:
    assert outcome.after is not None
    rows, lost = Rows(draft), edits.also_lost(draft, outcome.after, outcome.edit)
    return [f"This takes back your change to “{rows.row(item).label}”." for item in lost]
