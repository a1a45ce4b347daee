"""What an entrant does: join, take the next deal, and leave."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import friends
from accounts.limits import Limit
from accounts.locks import lock_players
from accounts.models import User
from common.errors import ConflictError, ForbiddenError
from common.language import number_text
from games.records.models import Game, Status
from games.tournaments.models import Entry, Phase, Tournament, Visibility
from games.tournaments.services import running
from games.tournaments.services.locking import locked, require_phase

ENTRIES = Limit("tournament actions", "120/minute", gettext_lazy("Too many tournament actions."))


def require_admission(tournament: Tournament, player: User | None) -> None:
    """Who may enter at all. A guest may by link only: guests cost nothing to make."""
    require_phase(tournament, Phase.SCHEDULED, Phase.RUNNING)
    if (player is None or player.is_guest) and tournament.visibility != Visibility.LINK:
        raise ForbiddenError("not_signed_in", _("Sign in or sign up to enter this tournament."))
    _require_membership(tournament, player)


def require_a_place(tournament: Tournament, player: User | None) -> Entry | None:
    """Refuses whatever `join` would. Returns the entry that the player already has."""
    require_admission(tournament, player)
    entry = tournament.entries.filter(player=player).first() if player else None
    if entry and entry.removed:
        raise _removed()
    if entry and not entry.left:
        return entry
    organiser = tournament.organiser
    if player and organiser and friends.has_blocked(organiser, player):
        raise ForbiddenError("not_welcome", _("You cannot enter this tournament."))
    if tournament.round and tournament.knockout:
        raise ConflictError("wrong_phase", _("A knockout takes nobody new once it has started."))
    if tournament.is_rounds and tournament.round == tournament.deal_count:
        raise ConflictError("wrong_phase", _("The last round has started."))
    if entry is None and tournament.entries.entered().count() >= tournament.max_entrants:
        count = number_text(tournament.max_entrants)
        detail = _("This tournament has its %(count)s entrants.") % {"count": count}
        raise ConflictError("tournament_full", detail)
    return entry


@transaction.atomic
def join(*, tournament: Tournament, player: User) -> None:
    ENTRIES.hit(player.pk)
    lock_players(player.pk)
    with locked(tournament):
        if entry := require_a_place(tournament, player):
            tournament.entries.filter(pk=entry.pk).update(left=False)
        else:
            Entry.objects.create(tournament=tournament, player=player)


def leave(*, tournament: Tournament, player: User) -> None:
    """Whoever has been dealt a game keeps their results, and may play out a running one."""
    ENTRIES.hit(player.pk)
    with locked(tournament):
        require_phase(tournament, Phase.SCHEDULED, Phase.RUNNING)
        entries = tournament.entries.entered().filter(player=player)
        entries.filter(played=0).delete()
        entries.update(left=True)


@transaction.atomic
def next_game(*, tournament: Tournament, player: User) -> Game:
    """The player's running game in it, or else their next deal."""
    ENTRIES.hit(player.pk)
    lock_players(player.pk)
    with locked(tournament):
        if tournament.is_late:  # Whoever has claimed the start may not have come to it yet.
            running.advance(tournament)
        entry = _entry_of(tournament, player)
        require_phase(tournament, Phase.RUNNING)
        game, now = entry.game, timezone.now()
        if game and game.status == Status.PLAYING:
            if now < (game.closes_at or now):
                return game
            if not tournament.is_rounds:
                running.end_games(tournament, [game], now)
                entry = _entry_of(tournament, player)
        _require_membership(tournament, player)
        _require_a_deal_due(tournament, entry)
        running.deal_to([entry], tournament, entry.played + 1, now)
        assert entry.game
        sooner = Tournament.objects.filter(pk=tournament.pk, due_at__gt=entry.game.closes_at)
        sooner.update(due_at=entry.game.closes_at)
        return entry.game


def _require_membership(tournament: Tournament, player: User | None) -> None:
    if tournament.club and not tournament.club.has_member(player):
        detail = _("This tournament is for the members of %(club)s.")
        raise ForbiddenError("not_a_member", detail % {"club": tournament.club.name})


def _entry_of(tournament: Tournament, player: User) -> Entry:
    entries = tournament.entries.select_related("player", "game__player")
    entry = entries.filter(player=player).first()
    if entry is None:
        raise ForbiddenError("not_entered", _("Join this tournament first."))
    if entry.removed:
        raise _removed()
    return entry


def _require_a_deal_due(tournament: Tournament, entry: Entry) -> None:
    reasons = [
        (entry.left, _("You have left this tournament. Join it again to play on.")),
        (entry.out_after, _("You are out of this tournament.")),
        (tournament.is_rounds, _("Your next deal comes when the next round starts.")),
        (entry.played == tournament.deal_count, _("You have played every deal.")),
        (tournament.ends_at <= timezone.now(), _("This tournament’s time is up.")),
    ]
    for applies, detail in reasons:
        if applies:
            raise ConflictError("no_deal_due", detail)


def _removed() -> ForbiddenError:
    return ForbiddenError("removed", _("The organiser has removed you from this tournament."))
