import os
import re
from pathlib import Path
from unittest import mock

import pytest
from internals import user_folder

from fortyfives_rules.cli import completion


@pytest.fixture
def tab(run):
    """What bash is offered at the end of a line, which it splits at `=` and `:` as well."""

    def tab(line):
        words = ["fortyfives", *re.findall(r"[=:]|[^ =:]+", line)]
        words += [""] if line.endswith(" ") else []
        asked = {"COMP_WORDS": "\n".join(words), "COMP_CWORD": str(len(words) - 1)}
        with mock.patch.dict(os.environ, asked, _FORTYFIVES_COMPLETE="complete_bash"):
            completion.rejoin_bash_words()
            return run().out.split()

    return tab


@pytest.mark.parametrize(
    "command",
    ["play", "show -r", "diff pei", "validate", "simulate", "new a --extends", "ask legal -r"],
)
def test_names_and_rules_files_are_offered(tab, command):
    user_folder().mkdir(parents=True)
    (user_folder() / "Our Game.toml").write_text("extends = 'pei'")
    Path("outings").mkdir()
    for name in ("ours.toml", "ours.md", "outings/may.yaml"):
        Path(name).write_text("# Rules")
    Path("our-pad.toml").write_text("hands = []")
    assert tab(f"{command} ou") == ["our-game", "ours.toml", "outings/"]
    assert tab(f"{command} outings/") == ["outings/may.yaml"]


def test_the_shell_is_left_a_lone_folder_and_a_name_that_needs_quotes(tab):
    Path("club").mkdir()
    Path("Friday night.toml").touch()
    for typed in ("cl", "Fri", "nowhere/", "~nobody-at-all/"):
        assert tab(f"show {typed}") == []


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("duel st", "steady standard"),
        ("duel random e", "expert"),
        ("simulate --bots random,st", "random,steady random,standard"),
        ("simulate --bots h", ""),
        ("play --bots expert,h", "expert,human"),
        ("play --bots=r", "random"),
        ("show bundled:irish-1", "irish-110"),
        (
            "show --set ranking.",
            "ranking.top_trumps= ranking.red_trumps= ranking.black_trumps= ranking.off_suit=",
        ),
        ("show --set deal.c", "deal.cut= deal.cut=true deal.cut=false"),
        ("show --set match.tar", "match.target= match.target=VALUE"),
        ("serve --set deal.cut=", "true false"),
        ("show pei --set draw.who=d", "defenders"),
        ("show --set=draw.who=d", "defenders"),
        ("show --set match.ties=h", "highest"),
        ("show --set match.target=", ""),
        ("show --set nonsense=", ""),
        ("show --set deal.cut=true irish-1", "irish-110"),
        ("show --set deal.cut=true --set by_players.6.table.teams=", "none called"),
        ("show --set house_rules.ours.then.outcome=", "win lose"),
        ("explain play.ren", "play.renege play.renege_unless"),
    ],
)
def test_what_is_offered(tab, line, offered):
    assert tab(line) == offered.split()


def test_other_shells_are_given_whole_words():
    assert completion.setting_changes("draw.who=d") == ["draw.who=defenders"]


def test_keys_alone():
    assert completion.setting_keys("table.") == ["table.players", "table.teams"]
    assert completion.setting_keys("by_players.6.table.") == ["by_players.6.table.teams"]
    assert completion.setting_keys("ext") == []
