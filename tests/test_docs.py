"""The manual's examples, run in order in one folder for each page.

A block that begins with `# name.ext` is saved under that name. A `console` block gives a command
and its exact output. A command in an `sh` block has only to succeed; `serve`, which
never ends, has tests of its own.
"""

import re
import shlex
from pathlib import Path

import pytest
import typer
from internals import app, library

import fortyfives_rules as ff
from fortyfives_rules.english.glossary import GLOSSARY

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
WITH_EXAMPLES = ["README", "playing", "games", "writing-rules", "records", "commands", "python"]
WITH_EXAMPLES += ["learning", "review", "score-pad", "tournaments", "links", "examples"]
WITH_EXAMPLES += ["finding-a-rule"]


def page(name):
    return PAGES[name].read_text(encoding="utf-8")


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_run(run, capsys, monkeypatch, name):
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.setenv("COLUMNS", "80")
    blocks = re.findall(r"(?ms)^```(\w+)\n(.*?)^```", page(f"{name}.md"))
    assert blocks
    names = {}
    Path("names.txt").write_text("Aces\nBowers\nJinks\nKiddies\n")
    for language, text in blocks:
        if file := re.match(r"# (\w+\.\w+)\n", text):
            Path(file[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
            capsys.readouterr()
        elif language == "toml":
            Path("snippet.toml").write_text(text, encoding="utf-8")
            assert ff.validate("snippet.toml") == []
        elif language == "console":
            command, _, printed = text.partition("\n")
            assert run(*shlex.split(command)[2:]).out == printed
        elif language == "sh":
            for command in re.findall(r"(?m)^fortyfives (?!serve).*", text.replace("\\\n", "")):
                ran = run(*shlex.split(command.partition(" > ")[0], comments=True)[1:])
                assert ran.status == 0, f"{command}\n{ran.out}{ran.err}"


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


@pytest.mark.parametrize("path", [*PAGES.values(), ROOT / "CHANGELOG.md"], ids=lambda it: it.name)
def test_links_lead_somewhere(path):
    text = path.read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        assert (target := path.parent / file if file else path).exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_modules_that_the_architecture_names_exist():
    named = re.findall(r"`([a-z]+/[\w./]*)`", page("architecture.md"))
    assert named
    for path in named:
        assert (ROOT / "fortyfives_rules" / path).exists() or (ROOT / path).exists(), path


def test_everything_public_is_documented():
    words = set(re.findall(r"\w+", page("python.md")))
    assert {*ff.__all__, *ff.events.__all__} <= words
    assert all(getattr(ff, name) for name in ff.__all__)
    assert all(f"`{name}`" in page("games.md") for name in library.bundled())


def test_the_glossary_is_the_one_that_help_gives():
    rows = "".join(f"| {term} | {text} |\n" for term, text in GLOSSARY.items())
    assert f"|---|---|\n{rows}\n" in page("games.md")


def test_every_flag_is_documented(run):
    commands = re.findall(r"(?m)^  ([a-z]+)  ", run("--help").out) + ["ask legal", "ask score"]  # noqa: RUF005
    flags = {
        flag
        for command in commands
        for flag in re.findall(r"(?m)^  (?:-\w, )?(--[\w-]+)", run(*command.split(), "--help").out)
    }
    assert len(flags) > 30 and flags <= set(re.findall(r"--[\w-]+", page("commands.md")))


def test_help_lists_every_command_once_under_its_purpose(run):
    listed = re.findall(r"(?m)^  ([a-z]+)  ", run("--help").out)
    assert sorted(listed) == sorted(typer.main.get_command(app).commands)
