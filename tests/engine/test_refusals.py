import pickle

import pytest
from django.utils.translation import trans_real

from games.engine import (
    DECK,
    Card,
    EngineError,
    IllegalMoveError,
    Play,
    Position,
    Reason,
    deal,
    parse_command,
)
from games.records.refusals import card_name, explained

TABLE = "0000/KHKD--/9H8S7H6S/TS/2C/9D/3C/4C/5C/"


def playing(command, position=TABLE):
    return lambda: Play.begin(Position.decode(position)).apply(parse_command(command))


FAULTS = [
    *map(playing, ["81", "c1", "11", "1d", "1a", "1cv2", "1h", "h1", "13", "28v2", "18v4"]),
    *map(playing, ["undo", "redo", "100%"]),
    playing("12", "dddd/--------////////"),
    lambda: Card.parse("1X"),
    lambda: Position.decode("nothing"),
    lambda: deal(0),
]


def raised_by(fault):
    with pytest.raises(EngineError) as caught:
        fault()
    return caught.value


@pytest.fixture(params=FAULTS, ids=lambda fault: raised_by(fault).code)
def error(request):
    return raised_by(request.param)


def test_every_code_is_tried():
    assert {raised_by(fault).code for fault in FAULTS} == {*Reason, "unreadable", "no_such_deal"}


def test_the_english_is_the_engines_own(error):
    assert explained(error) == str(error)


def test_each_refusal_is_translated_whole(error, monkeypatch):
    monkeypatch.setattr(trans_real.DjangoTranslation, "gettext", lambda _, text: f"«{text}»")
    monkeypatch.setattr(trans_real.DjangoTranslation, "ngettext", lambda _, *texts: f"«{texts[1]}»")
    assert explained(error).startswith("«")
    assert explained(error).endswith(".»")


def test_a_refusal_survives_pickling(error):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), copy.code, str(copy)) == (type(error), error.code, str(error))
    assert explained(copy) == explained(error)


def test_a_refusal_without_its_values_keeps_its_message():
    assert explained(IllegalMoveError(Reason.DOES_NOT_FIT, "Not there.")) == "Not there."


def test_cards_have_the_engines_names():
    assert [card_name(card) for card in DECK] == [card.name for card in DECK]
