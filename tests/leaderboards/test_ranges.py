import pytest

from common.errors import MalformedError
from games.leaderboards.ranges import MAX_TYPED, read_ranges


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1-500, 617; 700 – 800", "1–500 617 700–800"),
        ("1-500,617,700-800", "1–500 617 700–800"),
        ("1-10,200-300", "1–10 200–300"),
        ("\ufeffDeals:\r\n#1 to #500\r\n\r\n• 617.\n", "1–500 617"),
        ("from 1 through 500 and game 617", "1–500 617"),
        ("von 1 bis 500 und Nr. 617", "1–500 617"),
        ("del 1 al 500 y nº 617", "1–500 617"),
        ("1番から500番まで、617", "1–500 617"),
        ("\uff11〜\uff15\uff10\uff10\uff0c\uff16\uff11\uff17", "1–500 617"),
        ("1,000-2,000", "1000–2000"),
        ("1.000-2.500", "1000–2500"),
        ("1\u202f000 - 2\u202f000", "1000–2000"),
        ("1,500-2,500", "1500–2500"),
        ("1,500-2,000", "1500–2000"),
        ("1-1,500", "1–1500"),
        ("1,000,2,000", "1000 2000"),
        ("1..5 9, 007", "1–5 7 9"),
        ("#1,#500", "1 500"),
        ("1, 500", "1 500"),
        ("100,200,300", "100 200 300"),
        ("5-5, 3-9, 10", "3–10"),
        ("1-32,000", "1–32000"),
    ],
)
def test_what_people_write(typed, meant):
    assert " ".join(map(str, read_ranges(typed))) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,500", "could mean “1500” or “1; 500”"),
        ("1 500", "could mean"),
        ("1-2,500", "could mean “1–2500” or “1–2; 500”"),
        ("1-32,500", "could mean"),
        ("1\t500", "Two columns"),
        ("1-5\n500-1", "Line 2: “500–1” runs backwards"),
        ("0-5", "0 is not a classic deal"),
        ("1-32001", "32001 is not a classic deal"),
        ("1-1,000,500", "1000500 is not a classic deal"),
        ("500-", "needs both its ends"),
        ("up to 500", "is not a deal"),
        ("to 500", "needs both its ends"),
        ("from 500", "“from” is not"),
        ("500まで", "is not a deal"),
        ("500 games", "“games” is not"),
        ("1-1000 except 617", "“except” is not"),
        ("1.5", "“1.5” is not"),
        ("1-5-9", "“1-5-9” is not"),
        ("1²", "“²” is not"),
        (" ,\n", "Type a deal"),
        pytest.param("9" * 5000, "…” is not", id="long number"),
        pytest.param("1,100-" * 3000, "…” is not", id="long chain"),
        pytest.param("1" * (MAX_TYPED + 1), "more than 20,000 characters", id="long text"),
    ],
)
def test_what_is_refused_and_why(typed, cause):
    with pytest.raises(MalformedError) as refusal:
        read_ranges(typed)
    assert cause in refusal.value.detail
