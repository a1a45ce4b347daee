import pytest
from django.utils.translation import trans_real

from games.analysis.text import write_board
from games.engine import deal
from tests.analysis.samples import post
from tests.support.players import client_for

pytestmark = pytest.mark.django_db
BOARD = write_board(deal(617))


@pytest.fixture
def german(monkeypatch):
    """A German reader, whose every translated text is in «», whatever de.po says."""

    def gettext(_catalogue, text):
        return "«" + text.rpartition("\x04")[2] + "»"

    def ngettext(_catalogue, one, many, count):
        return f"«{one if count == 1 else many}»"

    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", gettext)
    monkeypatch.setattr(trans_real.DjangoTranslation, "ngettext", ngettext)
    client = client_for()
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    return client


@pytest.mark.parametrize(
    ("paste", "code", "detail"),
    [
        (
            {"deal": 617, "solution": "1a 2a"},
            "cell_occupied",
            "«Line 1: «Move 2, 2a, cannot be played. «Free cell a is taken.»»»",
        ),
        (
            {"deal": 617, "solution": "7D out"},
            "one_card_only",
            "«Line 1: «Move 1, 7D out, cannot be played. «The «7 of «diamonds»» is covered.»»»",
        ),
        (
            {"board": BOARD.replace("TD", "7D")},
            "duplicate_card",
            "«Line 1: «The «7 of «diamonds»» (7D) appears twice, on this line.» "
            "«The «10 of «diamonds»» (TD) is missing.»»",
        ),
        ({"board": "x\n" * 20_001}, "too_large", "«The text is over the limit of 20.000 lines.»"),
    ],
)
def test_a_refusal_is_translated_sentence_by_sentence(german, paste, code, detail):
    answer = post(german, "imports/preview/", **paste).json()
    assert (answer["code"], answer["detail"]) == (code, detail)


def test_notes_are_translated_and_exports_are_not(german):
    paste = {"board": BOARD, "solution": "1a # 100%s"}
    seen = post(german, "imports/preview/", **paste).json()
    assert seen["reading_description"].startswith("«automatic moves")
    assert seen["notes"] == [
        "«The board: «a column on each line».»",
        f"«1 move, written from pile to pile: {seen['reading_description']}.»",
        "«Left out of line 1 of the solution: «“100%s”»»",
    ]
    assert seen["game_text"] == f"Deal 617\n\n{BOARD}\nMoves:\n1a\n"
