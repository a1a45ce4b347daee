"""What each search looks for. The weights are the output of benchmarks/solver_tuning.py."""

from games.solver.scoring import Strategy, Traits

# Tuned to meet a win after as few positions as possible.
ANY_WIN = Strategy(
    weights=Traits(
        cards_out=45,
        blockers=44,
        blockers_from_six_up=-15,
        blockers_from_ten_up=24,
        blocking_kings=68,
        blockers_over_a_host=10,
        exposed_blockers=-5,
        exposed_blockers_with_a_host=-20,
        next_blockers_with_a_host=-13,
        riders=48,
        harmless_loose_cards=35,
        columns_with_loose_cards=29,
        columns_with_one_loose_card=-19,
        columns_in_use=80,
        no_empty_column=13,
        cells_in_use=85,
        no_free_cell=19,
        cell_cards_soon_home=21,
        cell_cards_from_ten_up=18,
        cell_kings=60,
        cell_cards_awaiting_a_blocker=7,
        blockers_over_wanted_cards=26,
        easiest_dig=35,
        hardest_dig=1,
    ),
    crowding=20,
)

# Tuned for the fewest moves in a beam.
SHORT_LINE = Strategy(
    weights=Traits(
        cards_out=16,
        blockers=71,
        blockers_from_six_up=6,
        blockers_from_ten_up=18,
        blocking_kings=50,
        blockers_over_a_host=11,
        exposed_blockers=-6,
        exposed_blockers_with_a_host=-29,
        next_blockers_with_a_host=-10,
        riders=13,
        harmless_loose_cards=30,
        columns_with_loose_cards=34,
        columns_with_one_loose_card=-15,
        columns_in_use=88,
        no_empty_column=26,
        cells_in_use=65,
        no_free_cell=32,
        cell_cards_soon_home=-15,
        cell_cards_from_ten_up=15,
        cell_kings=29,
        cell_cards_awaiting_a_blocker=9,
        blockers_over_wanted_cards=8,
        easiest_dig=26,
        hardest_dig=12,
    ),
    crowding=51,
)
