import os

import typer

from ..editor.draft import Draft
from ..editor.file_text import text_to_save
from ..errors import RecordError
from ..storage.files import create_file, folder_for, saving
from ..words import listed
from . import documents, output


def write_draft(draft: Draft, *, force: bool, was_asked: bool) -> None:
    text = text_to_save(draft)
    try:
        with saving(draft.path), folder_for(draft.path):
            if force and os.path.lexists(draft.path):
                documents.save(draft.path, text, None, force=True)
            else:
                create_file(draft.path, text)
    except RecordError as error:
        if was_asked:
            output.say(f"So that your answers are not lost, here is the file to copy:\n\n{text}")
        raise typer.BadParameter(str(error)) from None


def say_what_next(draft: Draft) -> None:
    name, program = output.as_typed(draft.path), output.program()
    others = [count for count in draft.counts if count != draft.rules.players]
    output.say(f"Wrote {draft.path}. Next:")
    output.say(f"  {program} play --ruleset {name}")
    if others:
        more = f"  (or {listed(others[1:], 'or')})" if others[1:] else ""
        output.say(f"  {program} play --ruleset {name} --players {others[0]}{more}")
    output.say(f"  {program} show {name}")
    output.say(f"If you edit it, check it with: {program} validate {name}")
