"""One question on a form, with what has been answered so far."""

import re
from collections.abc import Sequence
from typing import Any

from starlette.datastructures import ImmutableMultiDict

from ...config.schema.outline import ANY_NAME, Entry
from ...config.schema.written_values import BadValueError
from ...editor.draft import nested, settings_in, value_at
from ...editor.labels import in_plain_words, label
from ...errors import RulesetError, UnreadableError
from ...words import capital
from .controls import OTHER, PICK, Control, Replies, control_for

Sent = ImmutableMultiDict[str, str]
ASKED = "asked"  # Names each field that the browser has, since an unticked box sends nothing.
_OR_A_WORD = re.compile(r', or (false|"[a-z-]+")$')  # On a form, those are picked and not typed.


class Field:
    """`fault` says why there is no `value`."""

    def __init__(self, name: str, text: str, control: Control, usual: Any, sent: Sent) -> None:
        self.name, self.text, self.control = name, text, control
        self.value, self.fault, self.is_optional = usual, "", False
        self.replies = control.replies(usual)
        if name in sent.getlist(ASKED):
            parts = [*[PICK] * bool(control.options), *(box.part for box in control.boxes)]
            replies = {part: sent.getlist(f"{name}/{part}") for part in parts}
            # What is left alone is kept exactly, even if the control could not have said it.
            if replies != self.replies and not self._is_out_of_date(replies):
                self.replies = replies
                self._read()

    def _is_out_of_date(self, replies: Replies) -> bool:
        """An answer to another question can take away the option that was picked here."""
        codes = {OTHER, *(each.code for each in self.control.options)}
        return not (self.control.picks_several or codes.issuperset(replies.get(PICK, ())))

    def _read(self) -> None:
        try:
            self.value = self._tidied(self.control.value(self.replies))
        except UnreadableError as error:
            self.fault = f"{capital(str(error))}."
        except BadValueError as mistake:
            self.fault = f"{mistake.finding.but(key='That').problem()}."

    def _tidied(self, value: Any) -> Any:
        return value


class SettingField(Field):
    def __init__(
        self, entry: Entry, usual: Any, sent: Sent, bids: Sequence[int | str] = (), text: str = ""
    ) -> None:
        self.entry = entry
        control = control_for(entry, bids, usual)
        super().__init__(entry.key, text or label(entry), control, usual, sent)

    def _tidied(self, value: Any) -> Any:
        path = tuple("any" if key == ANY_NAME else key for key in self.entry.path)
        is_blank = value in ("", []) or (isinstance(value, dict) and "" in value.values())
        try:
            return value_at(nested(settings_in(nested({path: value}))), path)
        except RulesetError as error:
            if is_blank:
                verb = "tick at least one" if self.control.picks_several else "fill this in"
                raise UnreadableError(verb) from None
            fault = error.diagnostics[0]
            problem = fault.problem.removeprefix(f"{fault.key} ").replace("add up", "adds up")
            fix = _OR_A_WORD.sub("", fault.fix)
            raise UnreadableError(in_plain_words(f"that {problem}; {fix}").rstrip("?; ")) from None
