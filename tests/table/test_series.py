from pathlib import Path

from internals import deals, read_record

import fortyfives_rules as ff

SHORT = ("nova-scotia", "--set", "series.first_to=2", "--target", 15, "--seed", 1)
ANY_MOVE = ["", "#1", "#2", "#3", "#4", "#5", "yes"]


def test_matches_follow_one_another_until_a_side_has_enough(run):
    ran = run("play", *SHORT, "--watch", "--save", "m.toml")
    series = read_record(Path("m.toml")).series
    assert max(series.wins) == 2 and ran.out.count("won the match") == sum(series.wins)
    assert "won the series" in ran.out and "won the series" in run("replay", "m.toml").out
    for before, after in zip(series.games, series.games[1:], strict=False):
        assert deals(after)[0].standing == (
            (0, 0),
            (0, 0),
            1,
            (deals(before)[-1].dealer + 1) % 4,
            0,
        )
    assert run("replay", "m.toml", "--json").json["series_winner"] == series.wins.index(2)


def test_the_tally_survives_a_resume_at_any_point(run):
    run("play", *SHORT, "--save", "m.toml")
    tallies = []
    while not (series := read_record(Path("m.toml")).series).is_over:
        tallies.append(sum(series.wins))
        assert run("play", "--resume", typing=ANY_MOVE).status == 0
    assert tallies == sorted(tallies) and 1 in tallies and max(series.wins) == 2
    assert ff.load_match("m.toml").outcome.winner == series.winner
    assert "no unfinished match" in run("play", "--resume").err
