"""The editor's controller by itself, with its games and files in memory."""

import builtins
import io
import json
import os
import threading
from dataclasses import asdict
from pathlib import Path

import pytest
import tomli
from internals import DiskLibrary, Editor, MemoryStore, standalone

import fortyfives_rules as ff
from fortyfives_rules.editor.draft import Parent
from fortyfives_rules.editor.library import ListedGame


class MemoryLibrary:
    """One game, and a folder of MemoryStores."""

    folder = Path("folder")

    def __init__(self):
        game = Parent.of_table(standalone(ff.load().settings))
        self._game, self.stores = game._replace(stored_as="usual", reference="usual"), {}

    def games(self):
        return [self.game("")]

    def game(self, id):
        return ListedGame("usual", "Usual", self._game.rules, is_bundled=True)

    def parent(self, id):
        return self._game

    def extends_for(self, game, path=None):
        return "usual"

    def extended_by(self, extends, file_name):
        return extends

    def parent_of(self, path, extends):
        return self._game

    def content(self, path):
        return self.store(path).text.encode()

    def files_named(self, stem):
        return []

    def exists(self, path):
        return bool(self.store(path).text)

    def id_of(self, path):
        return path.name

    def file_with(self, id):
        return self.folder / id if id else None

    def load(self, data, path, parent):
        pass

    def store(self, path):
        return self.stores.setdefault(path.name, MemoryStore())


@pytest.fixture
def library():
    return MemoryLibrary()


def as_json(prompt):
    return json.loads(json.dumps(asdict(prompt)))


class Client:
    """It keeps only the editor's state between commands, and sees only JSON."""

    def __init__(self, library):
        self.library, self.state = library, ""
        self.send("start")

    def send(self, command, answers=None):
        editor = Editor(self.library, self.state)
        prompt = editor.send(command, answers or {})
        if job := editor.job:
            prompt = editor.finish(job, job.run())
        self.state = editor.state
        return as_json(prompt)

    def answer(self, command, form, answers):
        asked = [field["name"] for group in form["groups"] for field in group["fields"]]
        replies = {
            f"{field['name']}/{part}": texts
            for group in form["groups"]
            for field in group["fields"]
            for part, texts in field["replies"].items()
        }
        return self.send(command, form["where"] | replies | answers | {"asked": asked})


def a_whole_edit(library):
    client = Client(library)
    [row, *_] = client.send("search", {"said": "kitty"})["groups"][0]["rows"]
    assert (row["label"], row["text"]) == ("Cards in the kiddie", "3")
    form = client.answer("ask", client.send(row["command"]), {"deal.kiddie/pick": "4"})
    assert "a kiddie of 4 cards" in form["preview"][0]
    [change] = client.answer("change", form, {})["changes"]
    assert (change["text"], change["was"]) == ("4", "3")

    before = client.state
    form = client.answer("change", client.send("ask?form=seating"), {"table.players/pick": "10"})
    assert form["is_refused"] and "need 54, and the deck has 52" in form["problem"]
    assert client.state == before
    [fix] = form["options"]
    assert fix["label"] == "With 10, deal a kiddie of 2"
    rules = client.answer(fix["command"], form, {})
    assert "10 players" in rules["topics"][0]["rows"][0]["text"]
    assert "stock can run out" in rules["warnings"][0]["label"]

    client.state = before  # Which is how a client undoes.
    [change] = client.send("show")["changes"]
    assert client.send(change["put_back"])["changes"] == []
    client.answer("change", client.send("ask?form=recipe&about=best-of"), {})
    assert "A match takes about" in client.send("ask?form=trial")["text"]

    assert client.send("save")["id"] == "saved"
    store = library.stores["our-rules.toml"]
    expected = {"name": "Our Rules", "extends": "usual", "series": {"first_to": 2}}
    assert tomli.loads(store.text) == expected

    store.text = theirs = f"{store.text}# Pat was here\n"
    client.answer("change", client.send("ask?form=recipe&about=best-of"), {"matches/text": "5"})
    assert client.send("save")["has_caught_up"]
    assert store.text == theirs.replace("first_to = 2", "first_to = 3")

    store.text = theirs = store.text.replace("first_to = 3", "first_to = 7  # Joe says")
    client.answer("change", client.send("ask?form=recipe&about=best-of"), {"matches/text": "3"})
    question = client.send("save")
    assert (question["id"], store.text) == ("replace", theirs)
    client.send(question["options"][0]["command"])
    assert store.copies == [theirs] and "first_to = 2\n# Pat" in store.text


def test_an_edit_needs_no_file_or_thread(library, monkeypatch):
    def refuse(*args, **kwargs):
        raise AssertionError(args)

    a_whole_edit(MemoryLibrary())  # The package reads its own word lists once.
    with monkeypatch.context() as patch:
        for name in ("open", "stat", "lstat", "listdir", "scandir"):
            patch.setattr(os, name, refuse)
        patch.setattr(io, "open", refuse)
        patch.setattr(builtins, "open", refuse)
        patch.setattr(threading.Thread, "start", refuse)
        a_whole_edit(library)


def interviewed(library, replies):
    """The editor after an interview. A reply is given when its cue is in the question."""
    editor = Editor(library)
    prompt = as_json(editor.send("interview"))
    while prompt["id"] != "end":
        if job := editor.job:
            prompt = as_json(editor.finish(job, job.run()))
        else:
            cue = next((cue for cue in replies if cue in prompt["text"]), None)
            prompt = as_json(editor.send("reply", {"text": replies.pop(cue, "")}))
    assert replies == {}
    return editor


def test_the_questions_and_the_forms_make_the_same_file(library):
    replies = {"may turn up": "4 or 10", "Anything else": "best of three", "your rule": "1"}
    asked = interviewed(library, replies | {"score wins": "150"})
    client = Client(library)
    form = client.answer("ask", client.send("ask?form=seating"), {"counts/pick": "10"})
    client.answer(form["options"][0]["command"], form, {})
    form = client.send("ask?form=setting&about=match.target")
    client.answer("change", form, {"match.target/number": "150"})
    client.answer("change", client.send("ask?form=recipe&about=best-of"), {})
    assert Editor(library, client.state).file_data == asked.file_data
    assert [asked.draft.games[n].model.deal.kiddie for n in (4, 10)] == [3, 2]


def test_an_answer_that_cannot_be_read_leaves_the_question_standing(library):
    editor = Editor(library)
    editor.send("interview")
    with pytest.raises(ff.FortyFivesError, match="a number from 1 to 1"):
        editor.send("reply", {"text": "7"})
    assert editor.send("reply", {"text": "1"}).text == "What do you call your game?"


def test_a_trial_of_rules_that_have_since_changed_is_dropped(library):
    editor = Editor(library)
    editor.send("start")
    editor.send("ask?form=trial")
    job = editor.job
    editor.send("change?form=recipe&about=best-of")
    assert editor.finish(job, job.run()) is None


def test_a_draft_kept_by_release_1_1_opens():
    kept = Path(__file__).parents[1] / "promises/release-1.1/editor-storage.json"
    rules = Editor(DiskLibrary(), json.loads(kept.read_text())["draft"]).draft.rules
    assert (rules.name, rules) == ("Friday Night", ff.load("pei", {"deal.kiddie": 2}))


def test_the_comments_in_a_draft_of_release_1_1_stay_by_their_settings():
    comments = [[["deal", "kiddie"], "Since 1974."], [[], "From Nana."]]
    state = {"game": "pei", "own": {"deal": {"kiddie": 2}}, "remarks": comments}
    text = Editor(DiskLibrary(), json.dumps(state)).file_data.decode()
    assert "# Since 1974.\nkiddie = 2\n" in text and "# From Nana.\nname = " in text
