"""Opening a room, and who sits in it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.limits import Limit
from accounts.locks import lock_results
from accounts.models import User
from accounts.names import name_key
from accounts.presence import present_at
from common.errors import AgainstTheRulesError, ConflictError, NotFoundError, RefusedError
from games.races.cancellations import CancelReason
from games.races.models import Entrant, Phase, Race, Visibility
from games.races.models.entrants import IDLE_AFTER
from games.races.services.changing import (
    changing,
    not_entered,
    refuse_if_removed,
    require_host,
    require_phase,
    seat_of,
)
from games.races.services.finishing import cancel, forfeit

MAX_RACERS = 16
NEW_ROOMS = Limit("new rooms", "60/10 minutes", gettext_lazy("Too many new rooms."))
ROOM_ACTIONS = Limit("changes to rooms", "120/minute", gettext_lazy("Too many changes to rooms."))

_NEED_A_YES = {"broadcast_delay_s", "difficulty"}


@transaction.atomic
def create_race(*, entrants: Sequence[Entrant], deal: int | None = None, **terms: Any) -> Race:
    """A lobby with these unsaved seats. `terms` are Race's own fields; it needs no `host`."""
    race = Race(**{"deal": deal, "picked": deal is None, "due_at": timezone.now(), **terms})
    race.room, race.match = race.room or race.code, race.match or race.code
    race.save(force_insert=True)
    for entrant in entrants:
        entrant.race = race
    Entrant.objects.bulk_create(entrants)
    return race


def open_room(
    *, host: User, ready: bool = False, others: Iterable[Entrant] = (), **terms: Any
) -> Race:
    NEW_ROOMS.hit(host.pk)
    return create_race(host=host, entrants=[Entrant(player=host, ready=ready), *others], **terms)


def change_terms(*, race: Race, player: User, **terms: Any) -> None:
    with changing(race):
        require_host(race, player)
        require_phase(race, Phase.LOBBY)
        changes = {name: value for name, value in terms.items() if getattr(race, name) != value}
        if "best_of" in changes and race.round > 1:
            raise ConflictError("match_under_way", _("A match keeps its length once it has begun."))
        if "broadcast_delay_s" in changes and race.round > 1:
            # Its next deal starts for everyone who has a seat, ready or not.
            raise ConflictError(
                "match_under_way", _("A match keeps its broadcast once it has begun.")
            )
        if "difficulty" in changes and race.round > 1:
            raise ConflictError("match_under_way", _("A match keeps its difficulty once begun."))
        if "deal" in changes and race.entrants.filter(ghost__isnull=False).exists():
            raise ConflictError("ghost_race", _("A ghost can only race on its own deal."))
        if "time_limit_s" in changes:
            longest_s = race.entrants.aggregate(s=Max("head_start_s", default=0))["s"]
            _require_time_to_race(longest_s, changes["time_limit_s"])
        for name, value in changes.items():
            setattr(race, name, value)
        if "deal" in changes:
            race.picked = race.deal is None
        if changes.keys() - {"visibility"}:
            _ask_again(race, in_so_many_words=bool(changes.keys() & _NEED_A_YES))
        if changes:
            race.wait_ends_at = None
        race.entrants.note_act(player)


def give_head_start(*, race: Race, player: User, username: str, seconds: int) -> None:
    """That racer gets the cards this long before those who have no head start."""
    with changing(race):
        require_host(race, player)
        require_phase(race, Phase.LOBBY)
        entrants = list(race.entrants.select_related("player", "ghost__player"))
        entrant = next((seat for seat in entrants if seat.username == username), None)
        if entrant is None:
            raise NotFoundError("not_entered", _("Nobody in this room has that name."))
        if seconds != entrant.head_start_s:
            if race.round > 1:
                raise ConflictError(
                    "match_under_way", _("A match keeps its head starts once begun.")
                )
            if any(seat.ghost_id for seat in entrants):
                raise ConflictError("ghost_race", _("A race against a ghost has no head starts."))
            _require_time_to_race(seconds, race.time_limit_s)
            race.entrants.filter(pk=entrant.pk).update(head_start_s=seconds)
            _ask_again(race, in_so_many_words=True)
            race.wait_ends_at = None
        race.entrants.note_act(player)


def _require_time_to_race(head_start_s: int, time_limit_s: int) -> None:
    if 2 * head_start_s > time_limit_s:
        detail = _("A head start can be at most half of the time limit.")
        raise AgainstTheRulesError("head_start_too_long", detail)


def _ask_again(race: Race, *, in_so_many_words: bool) -> None:
    """The racers were ready for another race than this one."""
    race.terms_version += 1
    race.entrants.filter(player__isnull=False).update(ready=False)
    if in_so_many_words:
        # Or one of them could inherit the room, and count as ready for having just acted.
        race.entrants.update(acted_at=timezone.now() - IDLE_AFTER)


def join(*, race: Race, player: User, head_start_s: int = 0) -> None:
    """`head_start_s` is what they had in the last race. It lapses if the terms have changed."""
    with changing(race):
        if race.entrants.note_act(player, left=False):
            return
        refuse_if_removed(race, player)
        refuse_a_namesake(race, player, player.nickname)
        _take_seat(race, player=player, head_start_s=0 if race.terms_version else head_start_s)
        race.invitations.filter(recipient=player).update(answered=True)


def add_bot(*, race: Race, player: User, strength: str) -> None:
    with changing(race):
        require_host(race, player)
        if race.entrants.filter(ghost__isnull=False).exists():
            raise ConflictError("ghost_race", _("Bots do not join a race against a ghost."))
        if not race.entrants.filter(bot=strength).exists():
            _take_seat(race, bot=strength, ready=True)
        race.entrants.note_act(player)


def set_ready(*, race: Race, player: User, ready: bool, **seen: Any) -> None:
    """`seen` are terms as the player knew them, and agrees to no others."""
    with changing(race, "ready", player=player.pk, ready=ready):
        if not race.entrants.note_act(player, ready=ready):
            raise not_entered()
        require_phase(race, Phase.LOBBY)
        if ready and any(getattr(race, name) != value for name, value in seen.items()):
            raise ConflictError(
                "changed", _("The host has just changed the terms. Look at them first.")
            )


def remove(*, race: Race, player: User, username: str) -> None:
    """The host takes a seat away, in rematches too. Only the host's invitation gives it back."""
    with changing(race):
        require_host(race, player)
        require_phase(race, Phase.LOBBY)
        others = race.entrants.exclude(player=player).filter(ghost=None).select_related("player")
        entrant = next((other for other in others if other.username == username), None)
        if entrant is None:
            raise NotFoundError("not_entered", _("Nobody else in this room has that name."))
        if entrant.player:
            race.removed.add(entrant.player)
        entrant.delete()
        race.entrants.note_act(player)


def leave(*, race: Race, player: User) -> None:
    """From the lobby the seat is freed; from a game still being played, it is a forfeit."""
    with changing(race):
        entrant = seat_of(race, player)
        if race.phase is Phase.LOBBY:
            entrant.delete()
            if race.visibility == Visibility.PUBLIC:
                race.leavers.add(player)
        else:
            race.entrants.filter(pk=entrant.pk).update(left=True)
        if race.host_id == player.pk and (heir := next_host(race)):
            race.host = heir
            race.save(update_fields=["host"])  # A forfeit reads the race again.
        if race.phase is Phase.LOBBY and not race.entrants.filter(player__isnull=False).exists():
            cancel(race=race, reason=CancelReason.EMPTIED)
        elif entrant.is_playing:
            forfeit(race=race, player=player)
    race.refresh_from_db()  # It may have ended with that game.


@transaction.atomic
def leave_every_room(player: User) -> None:
    """Or the others would wait for someone who can neither move nor say that they are ready."""
    lock_results()
    for race in Race.objects.unsettled().filter(entrants__player=player):
        with suppress(RefusedError):
            leave(race=race, player=player)


def next_host(race: Race, *, must_be_present: bool = False) -> User | None:
    """Whoever has been there longest, those with the page open first."""
    others = race.entrants.filter(player__is_active=True, left=False).exclude(player=race.host_id)
    heir = others.filter(player__in=present_at(race.topic).values("user")).first()
    if heir is None and not must_be_present:
        heir = others.first()
    return heir.player if heir else None


def refuse_a_namesake(race: Race, player: User, nickname: str) -> None:
    guests = race.entrants.filter(player__is_guest=True).exclude(player=player)
    taken = guests.values_list("player__nickname", flat=True)
    if nickname and name_key(nickname) in map(name_key, taken):
        raise ConflictError("name_taken", _("Someone here has that nickname. Choose another."))


def _take_seat(race: Race, **who: Any) -> Entrant:
    require_phase(race, Phase.LOBBY)
    if race.entrants.count() >= MAX_RACERS:
        detail = ngettext(
            "This room is full: it seats %(count)s racer.",
            "This room is full: it seats %(count)s racers.",
            MAX_RACERS,
        )
        raise ConflictError("room_full", detail % {"count": MAX_RACERS})
    return race.entrants.create(**who)
