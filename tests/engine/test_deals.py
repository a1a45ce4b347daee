import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from games.engine import ALL_DEALS, CLASSIC_DEALS, NoSuchDealError, deal
from tests.support import reference


def columns(number):
    return [" ".join(map(str, column)) for column in deal(number).columns]


def pysol_columns(number):
    game = Game(game_id="freecell", game_num=number, which_deals=RandomBase.DEALS_MS, max_rank=13)
    return game.calc_layout_string(CardRenderer(print_ts=True)).splitlines()


def test_every_classic_deal_matches_pysol():
    assert [n for n in CLASSIC_DEALS if columns(n) != pysol_columns(n)] == []


@pytest.mark.parametrize("number", [2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**32 + 1, 2**33 - 1])
def test_deals_at_the_edges_of_each_range_match_pysol(number):
    assert columns(number) == pysol_columns(number)


def test_deals_match_fc_solve():
    expected = reference.rows("deals.tsv")
    assert max(expected) > 2**32
    assert {number: columns(number) for number in expected} == expected


@pytest.mark.parametrize("number", [0, -1, ALL_DEALS[-1] + 1])
def test_numbers_outside_the_range_are_refused(number):
    with pytest.raises(NoSuchDealError, match="1 to 8,589,934,591"):
        deal(number)


def test_the_number_of_cells_is_a_parameter():
    assert [len(deal(1, cells).cells) for cells in range(5)] == [0, 1, 2, 3, 4]
    with pytest.raises(ValueError, match="0 to 4 free cells"):
        deal(1, 5)
