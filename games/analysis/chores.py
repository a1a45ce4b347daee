from common.chores import chore
from games.analysis.picking import stock


@chore(every_s=60)
def keep_deals_in_stock() -> None:
    """The first run also starts a solver process, so that it compiles before anyone asks."""
    stock.top_up()
