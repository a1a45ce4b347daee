import pytest

from games.engine import (
    Control,
    IllegalMoveError,
    Move,
    NotationError,
    Play,
    deal,
    parse_command,
    with_longest_run,
)
from tests.support.boards import cards, position

RUN_OF_7 = "9H 8S 7H 6S 5H 4S 3H"


def after(start, commands, autoplay=False):
    return Play.begin(start, autoplay=autoplay).apply_all(map(parse_command, commands.split()))


def refusal(start, commands):
    with pytest.raises(IllegalMoveError) as caught:
        after(start, commands)
    return caught.value


class TestRunLimit:
    table = position(RUN_OF_7, "9D", "TS", "", cells="KH KD - -")

    def test_two_cells_and_a_column_move_six_onto_a_card(self):
        assert after(self.table, "12").position.columns[:2] == (
            cards("9H"),
            cards("9D 8S 7H 6S 5H 4S 3H"),
        )

    def test_but_not_seven(self):
        error = refusal(self.table, "13")
        assert error.code == "run_too_long"
        assert str(error) == "That run has 7 cards; there is room to move 6."

    def test_the_destination_does_not_count_as_empty(self):
        assert after(self.table, "14v3").position.columns[3] == cards("5H 4S 3H")
        assert refusal(self.table, "14v4").code == "run_too_long"

    def test_a_bare_move_into_an_empty_column_is_one_card(self):
        assert after(self.table, "14").position.columns[3] == cards("3H")

    def test_published_solutions_mean_the_longest_run(self):
        assert str(with_longest_run(self.table, Move.parse("14"))) == "14v3"
        assert str(with_longest_run(self.table, Move.parse("12"))) == "12"


@pytest.mark.parametrize(
    ("commands", "code"),
    [
        ("31", "empty_source"),
        ("b1", "empty_source"),
        ("11", "same_pile"),
        ("1d", "no_such_cell"),
        ("1a", "cell_occupied"),
        ("1bv2", "one_card_only"),
        ("1h", "foundation_order"),
        ("h1", "foundation_is_final"),
        ("14", "does_not_fit"),
        ("12v1", "does_not_fit"),
        ("13v3", "not_a_run"),
        ("a3v2", "not_a_run"),
        ("undo", "nothing_to_undo"),
        ("redo", "nothing_to_redo"),
        ("1b undo 1c redo", "nothing_to_redo"),
        ("1b restart undo", "nothing_to_undo"),
    ],
)
def test_refusals_have_stable_codes(commands, code):
    table = position("2C 8S 7H", "9D", "", "8D", cells="KH - -")
    assert refusal(table, commands).code == code


def test_the_ace_of_clubs_can_wait_in_a_cell():
    assert refusal(position("AC", "5D"), "1a 2a").code == "cell_occupied"


class TestAutoPlay:
    def test_nothing_goes_home_before_the_first_move(self):
        assert deal(2).columns[0][-1] == cards("AS")[0]
        assert Play.begin(deal(2)).position.cards_home == 0
        assert after(deal(2), "2a", autoplay=True).position.foundations[3] == 1

    def test_a_two_needs_only_its_ace(self):
        play = after(position("3H 2H AH", "9D"), "2a", autoplay=True)
        assert play.position.foundations == (0, 0, 2, 0)

    @pytest.mark.parametrize(("home", "hearts"), [((2, 0, 2, 1), 2), ((2, 0, 2, 2), 3)])
    def test_a_higher_card_waits_for_both_of_the_other_colour(self, home, hearts):
        play = after(position("3H", "9D", home=home), "2a", autoplay=True)
        assert play.position.foundations[2] == hearts

    def test_one_undo_brings_back_the_cards_that_went_home(self):
        start = position("2H AH 9D")
        play = after(start, "1a", autoplay=True)
        assert play.position.cards_home == 2
        assert play.apply(Control.UNDO).position == start


class TestMoveCount:
    def test_a_run_counts_one(self):
        assert after(position("8S 7H", "9D"), "12").moves == 1

    def test_a_card_that_auto_play_would_take_is_free(self):
        assert after(position("3H 2H AH"), "1h 1h").moves == 0
        assert after(position("3H 2H AH"), "1h 1h 1h").moves == 1

    def test_undone_moves_drop_out(self):
        counts = [after(deal(1), line).moves for line in ("1a 2b undo", "1a 2b undo redo")]
        assert counts == [1, 2]

    def test_restart_goes_back_to_the_deal(self):
        assert after(deal(1), "1a 2b restart") == after(deal(1), "")


def test_a_won_game_takes_no_more_commands():
    last_card = position("KS", filler="", home=(13, 13, 13, 12))
    assert refusal(last_card, "1h undo").code == "already_won"


@pytest.mark.parametrize("text", ["", "1", "19", "1e", "12v", "12v0", "12v10", "12\n", " 12", "٣a"])
def test_unreadable_moves_are_not_illegal_ones(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse_command(text)
