"""What this software stores about people, and for how long. `/privacy/` shows it.

`tests/site/test_privacy.py` fails when a table or a browser key is in none of these lists.
"""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from accounts.providers import provider_names
from common.language import filled
from freecell_site.housekeeping import EMPTY_GUEST_AGE
from siteconfig.current import current_site
from siteconfig.models import Page


@dataclass(frozen=True)
class Kept:
    title: StrOrPromise
    what: StrOrPromise
    how_long: StrOrPromise
    names: str = ""
    """The models, cookies or browser keys that it speaks of, with spaces between."""


_UNTIL_REMOVED = _("Until you remove them or delete your account.")

ON_THE_SERVER = [
    Kept(
        _("Your account"),
        _(
            "Your name, a hash of your password, your preferences, any staff rights, and when you "
            "joined and last signed in. Your email address, if you give one, and whether it is "
            "confirmed. Staff can see the address; other players cannot."
        ),
        _(
            "Until you delete your account. An anonymous record stays, with the two dates and any "
            "sanction."
        ),
        "accounts.User accounts.User_groups accounts.User_user_permissions account.EmailAddress "
        "account.EmailConfirmation accounts.GrandfatheredAddress",
    ),
    Kept(
        _("A guest"),
        _(
            "Playing without an account makes a guest: a random name, any nickname that you give, "
            "and what you play, as below. Only your browser’s cookie ties it to you."
        ),
        filled(
            _(
                "A guest who has done nothing but deal is deleted after %(days)s days. Any other "
                "stays, with no time limit. To remove yours, sign up and delete the account."
            ),
            days=EMPTY_GUEST_AGE.days,
        ),
    ),
    Kept(
        _("Ways of signing in"),
        _(
            "Your passkeys’ names and public keys, your authenticator app’s secret, your recovery "
            "codes, and when each was made and last used. If you connect a sign-in provider: your "
            "id there and the profile that it sends, such as your name, address and a picture’s "
            "link."
        ),
        _UNTIL_REMOVED,
        "mfa.Authenticator socialaccount.SocialAccount",
    ),
    Kept(
        _("Sessions"),
        _(
            "Which account or guest a browser is, how and when it signed in, a sign-up or sign-in "
            "that is under way, and boards that you had help with as a visitor."
        ),
        _("Until you sign out, or a year after the session last changed."),
        "sessions.Session",
    ),
    Kept(
        _("Devices"),
        _(
            "For each browser that you are signed in on: its IP address, how it describes itself, "
            "and when it signed in and was last seen."
        ),
        _("Deleted within ten minutes of its session’s end."),
        "usersessions.UserSession",
    ),
    Kept(
        _("Tokens"),
        _(
            "For each token that you make for a program: its name, its rights, its first "
            "characters, a hash of the whole, and when it was made and last used."
        ),
        _UNTIL_REMOVED,
        "accounts.Token knox.AuthToken",
    ),
    Kept(
        _("Games"),
        _(
            "Every game’s cards, each move and undo with its time, the result, whether you had "
            "help, and any review. From these come your statistics and places on the boards. A "
            "member’s name, statistics and finished games are public, and anyone with the link "
            "can replay a guest’s."
        ),
        _(
            "With no time limit. When you delete your account they stay under an anonymous name, "
            "off the boards."
        ),
        "records.Game analysis.Review leaderboards.Win leaderboards.Score",
    ),
    Kept(
        _("In order"),
        _(
            "The classic deals that you mark as won elsewhere or skip for now. No other player "
            "sees them."
        ),
        _UNTIL_REMOVED,
        "leaderboards.Marks",
    ),
    Kept(
        _("Help from the solver"),
        _(
            "The deals and boards that you had help with and when, so that a later win on them is "
            "marked as assisted. The line that a game’s hints follow."
        ),
        _("Until you delete your account. A line of hints goes when its game ends."),
        "analysis.Assistance analysis.AssistanceKey analysis.HintLine",
    ),
    Kept(
        _("Puzzles"),
        _(
            "The puzzles that you were shown, your first answer to each, your puzzle rating and "
            "your rushes. A member’s best rush is on a public board. The position before a move "
            "that lost one of your games becomes a puzzle for you, and may become one for others, "
            "unnamed."
        ),
        _(
            "Until you delete your account. A puzzle that you skip is forgotten after a week. One "
            "for others stays."
        ),
        "learning.Attempt learning.PuzzleRating learning.Rush learning.Puzzle learning.Dig",
    ),
    Kept(
        _("Races"),
        _(
            "The rooms that you host, join, leave or are removed from, your places, your rating "
            "and its history, and invitations. Whoever can open a room sees its racers and "
            "results."
        ),
        _(
            "With no time limit. Deleting your account erases the invitations that you got and "
            "which rooms you left or were removed from. The rest stays under an anonymous name."
        ),
        "races.Race races.Race_removed races.Race_leavers races.Entrant races.Rating "
        "races.Invitation",
    ),
    Kept(
        _("Chat"),
        _("What you write in a room, and when. The room and moderators can read it."),
        _("The words stay until you delete your account, even if a moderator hides them."),
        "races.ChatMessage",
    ),
    Kept(
        _("Tournaments"),
        _(
            "Your entries, results and points. The tournaments and series that you organise, with "
            "their names, descriptions and time zone."
        ),
        _("With no time limit. When you delete your account they stay under an anonymous name."),
        "tournaments.Entry tournaments.Tournament tournaments.Series tournaments.Deal",
    ),
    Kept(
        pgettext_lazy("groups of players", "Clubs"),
        _(
            "Your clubs, with your role and when you joined, your requests to join, and clubs "
            "that removed you. A club’s name and description, and who wrote them."
        ),
        _(
            "A membership until you leave, and a request until it is answered. Deleting your "
            "account erases these and the removals. A club that has other members passes to one "
            "of them."
        ),
        "clubs.Club clubs.Membership clubs.JoinRequest clubs.Removal",
    ),
    Kept(
        _("Friends and blocks"),
        _("Your friends, friend requests and the players whom you block."),
        _UNTIL_REMOVED,
        "accounts.Friendship accounts.Block",
    ),
    Kept(
        _("Being online"),
        _("That you have the site or a room open. Your friends and the room see it."),
        _("Until the page closes, or for about two hours if the server fails."),
        "accounts.Presence",
    ),
    Kept(
        _("Moderation"),
        _(
            "Reports by you and about you, what the fair-play rules noticed in a game, and each "
            "decision with its reason. Notices to you, and a name that a moderator took from you. "
            "Staff see these, and what staff change in the admin is logged."
        ),
        _(
            "With no time limit. Deleting your account erases your notices, your former names as "
            "a way to sign in, and the copy of your name in reports. Reports’ words and the log "
            "stay, and may mention a name that you had. A banned account cannot be deleted by its "
            "player."
        ),
        "moderation.Case moderation.Report moderation.Flag moderation.Decision moderation.Notice "
        "moderation.FormerName admin.LogEntry",
    ),
    Kept(
        _("Invitation links"),
        _(
            "The note that staff wrote on a link to sign up, which may name whom it was for, and "
            "how often it was used. Not who used it."
        ),
        _("Until staff delete the link."),
        "siteconfig.SignUpLink",
    ),
    Kept(
        _("Rate limits"),
        _(
            "Counts of recent actions by account or IP address, and of tries by name or email "
            "address."
        ),
        _("A day at most. They are in no backup."),
    ),
    Kept(
        _("Logs"),
        _(
            "Errors, which may quote what caused them. If the operator turns it on, each "
            "request’s kind, time and IP address. A proxy in front may log your IP address and "
            "the page, and a site without a mail server writes its mail to a file or to the log."
        ),
        _("The operator decides."),
    ),
    Kept(
        _("Backups"),
        _("A backup holds all of the database, including what you delete afterwards."),
        _("The operator decides."),
    ),
]

IN_THE_BROWSER = [
    Kept(
        _("Session cookie"),
        _("“sessionid” keeps you signed in, or ties a guest to their games."),
        _("A year, or until you sign out."),
        "sessionid",
    ),
    Kept(
        _("Form cookies"),
        _(
            "“csrftoken” stops other sites from acting in your name. “messages” carries a notice "
            "to the next page."
        ),
        _("The first for a year, and the second until its notice is shown."),
        "csrftoken messages",
    ),
    Kept(
        _("Language cookie"),
        _("“django_language” holds the language that you chose."),
        _("A year."),
        "django_language",
    ),
    Kept(
        _("Your choices"),
        _(
            "In local storage: your preferences, your last choices for a new game or puzzle, "
            "where you paused, the lessons that you have passed, and the theme of the admin for "
            "staff."
        ),
        _("Until you clear this site’s data."),
        "preferences unsent-preferences new-game pause puzzle-kind lessons",
    ),
    Kept(
        _("Unsent moves"),
        _(
            "In local storage: moves that have not reached the server yet, and word of a win that "
            "arrived late."
        ),
        _("Until they are sent or shown. Moves that cannot be sent go on a visit after 30 days."),
        "unsaved: sent-win",
    ),
    Kept(
        _("Offline games"),
        _(
            "In local storage: games that you played without a connection, and who last played in "
            "this browser, with their preferences, so that those games go to them."
        ),
        _("The games until they are sent. The player until the next visit after signing out."),
        "offline: player",
    ),
    Kept(
        _("The game on the table"),
        _("In local storage: a copy of your last solo game, to resume without a connection."),
        _("Until the next game, or the next visit after signing out."),
        "table",
    ),
    Kept(
        _("Your next deals"),
        _(
            "In local storage, under your name: your next deals in order and how many you have "
            "won, so that you can go on without a connection."
        ),
        _("Until the next visit after signing out."),
        "in-order:",
    ),
    Kept(
        _("The offline copy"),
        _(
            "A copy of the table, the lessons and their scripts, for playing without a "
            "connection. It holds nothing personal."
        ),
        _("Until a new release replaces it, or you clear this site’s data."),
        "caches",
    ),
]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "title": _("Privacy"),
        "text": current_site().pages.get(Page.Slug.PRIVACY),
        "sections": {_("On the server"): ON_THE_SERVER, _("In your browser"): IN_THE_BROWSER},
        "providers": list(provider_names().values()),
    }
    return render(request, "site/privacy.html", context)
