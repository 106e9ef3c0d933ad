import typer

from ..config.reading.text import why_failed
from ..drafting.draft import Draft
from ..drafting.file_text import file_text
from ..records.files import replace_file
from ..words import listed
from . import output


def write_draft(draft: Draft, *, replace: bool, was_asked: bool) -> None:
    text = file_text(draft)
    try:
        draft.path.parent.mkdir(parents=True, exist_ok=True)
        if replace:
            replace_file(draft.path, text)
        else:
            with draft.path.open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        if was_asked:
            output.say(f"So that your answers are not lost, here is the file to copy:\n\n{text}")
        raise typer.BadParameter(f"{draft.path} cannot be written: {why_failed(error)}") from None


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
