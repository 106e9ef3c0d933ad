import pytest
from internals import matches_folder

import fortyfives_rules as ff


@pytest.mark.parametrize(("scores", "counted"), [([0, 0], 2), ([40, 0], 0), ([0, -5], 0)])
def test_only_a_match_played_from_its_start_is_on_anyones_record(run, scores, counted):
    game = ff.Game(
        ff.load("irish-45", {"table.players": 2, "table.teams": "none"}), seed=1, scores=scores
    )
    while game.outcome is None:
        game.apply(game.legal_actions()[0])
    matches_folder().mkdir(parents=True)
    text = ff.match_to_text(game, names=["Ann", "Bea"])
    (matches_folder() / "match.toml").write_text(f'played_by = ["human", "human"]\n{text}', "utf-8")
    ran = run("stats", "--json")
    assert (sum(person["matches"] for person in ran.json), ran.err) == (counted, "")
