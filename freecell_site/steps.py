"""Everything that several apps do together, in the order in which they do it.

A lower app declares a list and runs it; only this module knows what belongs in it.
"""

from accounts import (
    devices,
    friends,
    hooks,
    players,
    presence,
    providers,
    second_factors,
    tickets,
    tokens,
)
from accounts import services as accounts
from accounts.sockets import sessions
from common import periodic
from common.periodic import Task
from freecell_site import housekeeping
from games.analysis import facts, hints, picking
from games.analysis import help as solver_help
from games.clubs import account_steps as memberships
from games.clubs import services as clubs
from games.leaderboards import marks, streaks
from games.leaderboards import services as boards
from games.learning import account_steps as puzzles
from games.learning.services import choosing, stock
from games.moderation import account_steps as moderation
from games.moderation.services import examining
from games.races import account_steps as races
from games.races.competition import Racing
from games.races.services import deadlines, invitations, lobby
from games.records import account_steps as records
from games.records.competitions import COMPETITIONS
from games.records.models import Kind
from games.records.services import dealing, ending
from games.tournaments import account_steps as tournaments
from games.tournaments import daily
from games.tournaments.competition import TournamentPlay, hide_tournament_deals
from games.tournaments.services import running, series
from siteconfig import current

COMPETITIONS[Kind.RACE] = Racing()
COMPETITIONS[Kind.DAILY] = daily.DailyDeal()
COMPETITIONS[Kind.TOURNAMENT] = TournamentPlay()

dealing.STEPS += [solver_help.mark_games_after_help, daily.hide_todays_deal, hide_tournament_deals]

ending.STEPS += [
    examining.examine,  # Before the boards, so that a doubtful win never shows on one.
    boards.count_on_the_boards,
    hints.forget_the_hints,
    stock.note_a_lost_game,
    ending.tell_the_competition,
]

hooks.VISITOR_STEPS += [solver_help.keep_visitors_help, tickets.remember_the_guest]

hooks.SIGN_IN_STEPS += [
    races.move_seats,  # Races and tournaments are locked before their games.
    tournaments.move_entries,
    records.move_games,
    solver_help.move_help,
    puzzles.move_puzzles,
    marks.move_marks,
    moderation.move_cases,
    friends.move_blocks,
    players.keep_preferences,
    boards.recount_both,  # After all that changes a game.
]

hooks.EXPORT_STEPS += [
    accounts.export_account,
    devices.export_devices,
    tokens.export_tokens,
    second_factors.export_second_factors,
    providers.export_connections,
    records.export_games,
    races.export_races,
    memberships.export_clubs,
    tournaments.export_tournaments,
    solver_help.export_help,
    puzzles.export_puzzles,
    marks.export_marks,
    moderation.export_notices_and_reports,
]

hooks.DELETION_STEPS += [
    memberships.leave_every_club,
    tournaments.leave_every_tournament,
    lobby.leave_every_room,
    races.forget_chat_and_invitations,
    records.abandon_running_games,
    solver_help.forget_help,
    puzzles.forget_puzzles,
    marks.forget_marks,
    moderation.forget_notices_and_names,
    friends.forget_everyone,
    devices.forget_devices,
    tokens.forget_tokens,
    second_factors.forget_second_factors,
    providers.forget_connections,
    accounts.anonymise,  # It changes the username, which comes last in the lock order.
]

clubs.CLOSING_STEPS += [series.cancel_a_clubs_tournaments]

hooks.NAME_CHECKS += [moderation.refuse_a_blocked_name]
hooks.FORMER_NAMES += [moderation.recognise_a_former_name]
hooks.WAITING_MESSAGES += [invitations.waiting_invitations, tournaments.waiting_calls]

periodic.TASKS += [
    Task(deadlines.meet_race_deadlines, every_s=1, in_each_process=True),
    Task(running.meet_tournament_deadlines, every_s=1, in_each_process=True),
    Task(ending.finish_overdue_games, every_s=2, in_each_process=True),
    Task(current.refresh_the_site, every_s=current.REFRESH_S, in_each_process=True),
    Task(presence.renew_presences, every_s=presence.RENEW_S, in_each_process=True),
    Task(sessions.close_the_sockets_of_ended_sessions, every_s=20, in_each_process=True),
    Task(picking.keep_deals_in_stock, every_s=60, in_each_process=True),
    Task(boards.forgive_impossible_deals, every_s=10),
    Task(running.work_out_pars, every_s=10),
    Task(series.schedule_the_next_of_each_series, every_s=30),
    Task(stock.mine_puzzles, every_s=30),
    Task(facts.rate_played_deals, every_s=60),
    Task(streaks.rate_older_streak_deals, every_s=60),
    Task(daily.draw_the_next_daily, every_s=300),
    Task(housekeeping.delete_expired_sessions, every_s=600),
    Task(devices.forget_signed_out_devices, every_s=600),
    Task(choosing.forget_skipped_puzzles, every_s=3600),
    Task(housekeeping.delete_empty_guests, every_s=3600),
    Task(presence.forget_the_presences_of_dead_processes, every_s=3600),
]
