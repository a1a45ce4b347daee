import random
from itertools import count, repeat

import pytest

from games import engine
from games.engine import Move, Play
from games.moderation import rules
from games.moderation.models import Case, Decision
from games.moderation.services.examining import examine
from games.records.log import Entry
from games.records.models import Game
from tests.leaderboards.support import get, names
from tests.moderation.support import act, flags_of, human_gaps, win_in_batches, win_move_by_move
from tests.support.lines import WINNING_LINES
from tests.support.players import client_for, make_user, start, win

pytestmark = pytest.mark.usefixtures("fair_play")

LINE = WINNING_LINES[1]


def played(line, deal=1, autoplay=True):
    return Play.begin(engine.deal(deal), autoplay=autoplay).apply_all(
        map(engine.parse_command, line)
    )


def seconds_at(ms_a_move, deal=1):
    return played(WINNING_LINES[deal], deal).moves * ms_a_move / 1000


def test_a_really_fast_player_is_at_worst_held_and_never_banned(alice):
    game = win_move_by_move(alice, human_gaps(180))

    assert flags_of(game) == {"pace"}
    assert names("deals/1") == []
    assert "awaits a moderator’s review" in get(f"games/{game.id}/standing", alice)["detail"]
    assert "ms a move" in client_for(alice).get("/notices/").text
    assert "Awaits review" in client_for(alice).get(game.get_absolute_url()).text
    assert "Awaits review" not in client_for().get(game.get_absolute_url()).text
    alice.refresh_from_db()
    assert (alice.is_ranked, alice.is_suspended) == (True, False)
    assert [(d.action, d.moderator) for d in Decision.objects.all()] == [("hold", None)]
    assert start(alice, 2).status == "playing"


@pytest.mark.parametrize(("ms_a_move", "standing"), [(299, "held"), (300, "counted")])
def test_the_pace_threshold(alice, ms_a_move, standing):
    game = win(alice, seconds=seconds_at(ms_a_move))
    assert Game.objects.get(pk=game.pk).standing == standing


@pytest.mark.parametrize("median_ms", [400, 3000])
def test_a_person_goes_straight_to_the_board(alice, median_ms):
    win_move_by_move(alice, human_gaps(median_ms))
    assert names("deals/1") == ["alice"]
    assert not Case.objects.exists()


def test_a_script_that_waits_between_moves_is_held(alice):
    chance = random.Random(1)
    game = win_move_by_move(alice, (1500 + chance.randint(0, 60) for _ in count()))

    assert flags_of(game) == {"rhythm"}
    assert Case.objects.waiting().get().flags.get().evidence.startswith("65 of 65 gaps")


@pytest.mark.parametrize(
    ("on_beat", "off_beat", "is_mechanical"),
    [(20, 0, True), (19, 0, False), (16, 4, True), (15, 5, False)],
)
def test_the_rhythm_threshold(on_beat, off_beat, is_mechanical):
    entries, at_ms = [Entry("1a", 0)], 0
    for gap in [1000] * (on_beat - 1) + [1050] + [1051] * off_beat:
        entries.append(Entry("1a", at_ms := at_ms + gap))
    assert rules.beat_of(entries).is_mechanical is is_mechanical


def test_a_key_held_down_to_undo_and_redo_is_not_a_rhythm(alice):
    gaps = human_gaps(1500)
    opening, rest = ([(next(gaps), [move]) for move in part] for part in (LINE[:50], LINE[50:]))
    rewinding = [(33, [command]) for command in (["undo"] * 50 + ["redo"] * 50) * 3]
    assert win_in_batches(alice, [*opening, *rewinding, *rest]).standing == "counted"


@pytest.mark.parametrize(
    "batches",
    [
        [(95_000, LINE)],
        [(2000, LINE[:1]), (3100, LINE[1:2]), (90_000, LINE[2:-1]), (40, LINE[-1:])],
        [(3000, LINE[first : first + 2]) for first in range(0, len(LINE), 2)],
    ],
    ids=["offline throughout", "an outage", "a slow link"],
)
def test_batches_that_arrive_late_are_not_evidence(alice, batches):
    game = win_in_batches(alice, batches)
    assert (game.standing, game.time_ms) == ("counted", sum(gap for gap, _ in batches))


def test_times_from_the_browser_neither_shorten_nor_excuse(alice, bob):
    claims = {"time_ms": 60_000, "elapsed_ms": 60_000, "at_ms": list(range(len(LINE)))}
    slow = win(bob, deal=2, seconds=90)
    game = start(alice, started_at=slow.started_at)
    client = client_for(alice)
    answer = client.post(f"/api/v1/games/{game.id}/moves/", {"version": 0, "moves": LINE, **claims})
    assert answer.json()["time_ms"] >= 90_000

    game = start(alice, 5)
    body = {"version": 0, "moves": WINNING_LINES[5], **claims}
    client.post(f"/api/v1/games/{game.id}/moves/", body)
    assert flags_of(game) == {"pace"}


def test_repeating_another_players_line_is_held_and_repeating_ones_own_is_not(alice, bob):
    original, copy, again = win(alice), win(bob), win(alice)

    assert [flags_of(game) for game in (original, copy, again)] == [set(), {"copy"}, set()]
    assert Case.objects.get().flags.get().original == original
    assert names("deals/1") == ["alice"]


def test_other_cells_and_an_undo_do_not_disguise_a_copy_but_another_line_is_none(alice, bob):
    win(alice)
    other_cells = [move.translate(str.maketrans("abcd", "dcba")) for move in LINE]
    disguised = win_in_batches(bob, [(90_000, ["1a", "undo", *other_cells])])
    own = win_in_batches(make_user("carol"), [(90_000, ["7c", "6a", "6b", *LINE[3:]])])

    assert (flags_of(disguised), flags_of(own)) == ({"copy"}, set())


def test_a_line_is_the_same_with_auto_play_off():
    auto = played(LINE)
    by_hand = Play.begin(auto.start, autoplay=False)
    for move, step in zip(auto.line(), auto.done, strict=True):
        by_hand = by_hand.apply_all([move, *(Move(sent.source, "h") for sent in step[1:])])
    assert rules.line_digest(by_hand) == rules.line_digest(auto)


def test_a_short_line_is_not_a_copy(alice, bob, monkeypatch):
    monkeypatch.setattr(rules, "MIN_COPIED_MOVES", win(alice).moves + 1)
    assert flags_of(win(bob)) == set()


def test_a_cleared_game_is_not_flagged_again_nor_is_that_pace(alice, bob, moderator):
    game = win(alice, seconds=seconds_at(200))
    act(moderator, "clear", game)
    examine(game)
    assert names("deals/1") == ["alice"]

    assert flags_of(win(alice, 2, seconds_at(185, deal=2))) == set()
    assert flags_of(win(alice, 2, seconds_at(170, deal=2))) == {"pace"}
    assert flags_of(win(alice, 617, seconds_at(200, deal=617), picked=True)) == {"pace"}
    assert flags_of(win(bob, 5, seconds_at(200, deal=5))) == {"pace"}

    act(moderator, "void", game)
    assert flags_of(win(alice, 2, seconds_at(200, deal=2))) == {"pace"}


def test_a_cleared_line_or_beat_is_not_flagged_again(alice, bob, moderator):
    win(alice)
    win(alice, 2)
    act(moderator, "clear", win_move_by_move(bob, repeat(1000)))

    assert flags_of(win_move_by_move(bob, repeat(1020))) == set()
    assert flags_of(win_move_by_move(bob, repeat(500), deal=2)) == {"rhythm", "copy"}


def test_a_win_that_would_not_rank_is_not_queued(alice):
    win(alice, seconds=1, assisted=True)
    assert not Case.objects.exists()


def test_the_rules_can_be_switched_off(alice, settings):
    settings.FREECELL_FAIR_PLAY = False
    win(alice, seconds=1)
    assert names("deals/1") == ["alice"]


def test_a_guests_case_follows_them_into_their_account(alice, moderator):
    guest = client_for()
    game = guest.post("/api/v1/games/", {"deal": 1}).json()
    guest.post(f"/api/v1/games/{game['id']}/moves/", {"version": 0, "moves": LINE})
    guest.force_login(alice)

    assert (Case.objects.get().player, names("deals/1")) == (alice, [])
    act(moderator, "clear", Case.objects.get())
    assert names("deals/1") == ["alice"]
