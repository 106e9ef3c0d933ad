"""The turned card, robbing and its penalties, and ending in mid-hand."""

import pytest
from internals import cards_text
from staging import finish_hand, offered, only, refuses, run, staged

import fortyfives_rules as ff
from fortyfives_rules import events

# Seat 0 leads; seat 1 deals, and holds the ace of spades.
HANDS = ["10S 9S 2D 3D 4D", "AS KD QD JD 2C"]


def game_of(turned="3S", hands=HANDS, **settings):
    overrides = {key.replace("__", "."): value for key, value in settings.items()}
    return staged("irish-45", {"table.players": len(hands)} | overrides, hands, turned)


def test_the_turned_card_makes_trump_and_the_dealers_left_leads():
    view = game_of().view(0)
    assert (view.trump, str(view.turned), view.phase, view.turn) == ("S", "3S", "play", 0)


def test_the_ace_of_hearts_turned_makes_hearts_trump_and_the_dealer_may_take_it():
    game = game_of("AH")
    assert (game.view(0).trump, game.turn, offered(game)[-1]) == ("H", 1, "decline")
    run(game, "rob 2C")
    assert (cards_text(game.view(1).hand), game.turn) == ("AS KD QD JD AH", 0)


def test_a_declined_ace_stays_out_of_play_and_costs_nothing():
    game = game_of("AC", robbing__penalty="cannot-win", match__target=10)
    assert game.apply("decline") == [events.Declined(1)]
    assert finish_hand(game).score.winner == 1
    assert ff.Card("AC") not in [event.card for event in only(events.Played, game.events)]


def test_a_dealer_who_must_or_may_not_rob():
    game = game_of("AC", robbing__dealer="must")
    refuses(game, "decline", "must take the turned ace of clubs")
    assert game_of("AC", robbing__dealer="no").view(0).phase == "play"


@pytest.mark.parametrize(("then", "phase"), [("3S", "play"), ("AC", "rob")])
def test_the_dealer_takes_a_turned_joker_and_the_next_card_is_turned(then, phase):
    game = game_of(f"Joker {then}", robbing__dealer="may")
    assert (game.view(1).trump, len(only(events.Turned, game.events))) == (None, 1)
    refuses(game, "decline", "must take the turned joker")
    run(game, "rob 2C")
    view = game.view(1)
    assert (view.trump, str(view.turned), view.phase) == (then[-1], then, phase)
    assert cards_text(view.hand) == "AS KD QD JD Joker"


def test_the_holder_robs_on_their_first_turn_and_then_plays():
    game = game_of()
    refuses(game, "rob 2D", "no right to rob")
    run(game, "10S")
    assert offered(game) == ["play AS", "rob AS", "rob KD", "rob QD", "rob JD", "rob 2C"]
    robbed, discarded = game.apply("rob 2C")
    assert (str(robbed.card), discarded.seen_by(0).cards) == ("3S", ())
    assert offered(game) == ["play AS", "play 3S"]
    assert only(events.TrickWon, run(game, "AS"))[0].winner == 1


def test_a_holder_who_must_or_may_not_rob():
    game = game_of(robbing__holder="must")
    run(game, "10S")
    refuses(game, "AS", "must rob first")
    game = game_of(robbing__holder="no")
    run(game, "10S")
    assert offered(game) == ["play AS"]
    assert only(events.TrickWon, run(game, "AS"))[0].winner == 1


@pytest.mark.parametrize(("penalty", "winner"), [("lowest-trump", 0), ("none", 1)])
def test_playing_the_ace_itself_declines(penalty, winner):
    played, won = run(game_of(robbing__penalty=penalty), "10S,AS")[1:]
    assert (won.winner, played.demoted) == (winner, penalty == "lowest-trump")


def test_others_learn_of_a_demoted_ace_only_when_it_is_played():
    game = game_of()
    run(game, "2D,KD")
    refuses(game, "rob 2C", "no right to rob")
    assert (game.view(0).demoted, str(game.view(1).demoted)) == (None, "AS")
    run(game, "AS")
    assert str(game.view(0).demoted) == "AS"
    assert only(events.TrickWon, run(game, "10S"))[0].winner == 0


def test_a_refusal_does_not_give_away_a_demoted_ace():
    reasons = set()
    for ace in ("AS", "2H"):
        game = game_of(hands=[f"{ace} KD QD JD 2C", HANDS[0]], play__trump_in="A K")
        run(game, "KD")
        with pytest.raises(ff.IllegalMoveError) as refusal:
            game.apply("10S")
        reasons.add(str(refusal.value))
    assert len(reasons) == 1


def test_a_demoted_ace_of_hearts_cannot_renege():
    hands = ["2H 3H 2D 3D 4D", "AH KD QD JD 2C"]
    game = game_of("4H", hands, play__renege="top-trumps")
    run(game, "2H")
    refuses(game, "KD", "lost any right to renege")
    run(game, "rob 2C")
    assert offered(game) == ["play AH", "play 4H"]


@pytest.mark.parametrize(("first", "winner"), [("KD", None), ("rob 2C,KD", 1)])
def test_a_side_that_does_not_rob_cannot_go_out_on_that_hand(first, winner):
    hands = ["10H 9H 2D 3D 4D", HANDS[1]]
    game = game_of(hands=hands, robbing__penalty="cannot-win", match__target=20)
    run(game, f"2D,{first}")
    score = finish_hand(game).score
    assert (score.scores, score.winner) == ((0, 30), winner)
    if winner is None:
        # The bar lasts for that hand alone.
        assert game.outcome is None
        assert game.view(0).scores == (0, 30)


def test_no_trump_played_means_no_bonus():
    scored = finish_hand(game_of("3H"))
    assert (sum(scored.score.scores), scored.best_trump) == (25, None)


def test_the_match_can_end_in_mid_hand():
    game = game_of("3H", match__checked="after-trick", match__target=10)
    run(game, "2D,KD,QD,3D")
    assert (game.outcome.winner, game.scores, game.hands_played) == (1, (0, 10), 1)
    assert game.view(0).phase == "over"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", ff.UnreadableError),
        ("play", ff.UnreadableError),
        ("banana", ff.UnreadableError),
        ("K", ff.UnreadableError),
        ("2D 3D", ff.UnreadableError),
        (None, ff.UnreadableError),
        ("10", ff.AmbiguousMoveError),
        ("KD", ff.IllegalMoveError),
        ("pass", ff.IllegalMoveError),
    ],
)
def test_unreadable_ambiguous_and_illegal_moves_are_told_apart(text, error):
    with pytest.raises(error):
        game_of(hands=["10S 10H 2D 3D 4D", HANDS[1]]).apply(text)


def test_a_refusal_repeats_nothing_that_a_terminal_would_obey():
    refuses(game_of(), "bid \x1b[2J" + "x" * 500, r'^"bid \?\[2Jx+\.\.\." is not a move now')


@pytest.mark.parametrize("text", ["2d", "PLAY 2♦", "two of diamonds", "2", " the deuce "])
def test_ways_to_name_a_card(text):
    assert game_of().apply(text) == [events.Played(0, ff.Card("2D"), False)]
