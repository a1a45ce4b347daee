"""What this software stores about people, and for how long. `/privacy/` shows it.

`tests/site/test_privacy.py` fails when a table or a browser key is in none of these lists.
"""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.providers import provider_names
from freecell_site.housekeeping import EMPTY_GUEST_AGE
from siteconfig.current import current_site
from siteconfig.models import Page


@dataclass(frozen=True)
class Kept:
    title: str
    what: str
    how_long: str
    names: str = ""
    """The models, cookies or browser keys that it speaks of, with spaces between."""


_UNTIL_DELETED = "Until you delete your account."
_UNTIL_REMOVED = "Until you remove them or delete your account."

ON_THE_SERVER = [
    Kept(
        "Your account",
        "Your name, a hash of your password, your preferences, any staff rights, and when you "
        "joined and last signed in. Your email address, if you give one, and whether it is "
        "confirmed. Staff can see the address; other players cannot.",
        f"{_UNTIL_DELETED} An anonymous record stays, with the two dates and any sanction.",
        "accounts.User accounts.User_groups accounts.User_user_permissions account.EmailAddress "
        "account.EmailConfirmation accounts.GrandfatheredAddress",
    ),
    Kept(
        "A guest",
        "Playing without an account makes a guest: a random name, any nickname that you give, and "
        "what you play, as below. Only your browser’s cookie ties it to you.",
        f"A guest who has done nothing but deal is deleted after {EMPTY_GUEST_AGE.days} days. "
        "Any other stays, with no time limit. To remove yours, sign up and delete the account.",
    ),
    Kept(
        "Ways of signing in",
        "Your passkeys’ names and public keys, your authenticator app’s secret, your recovery "
        "codes, and when each was made and last used. If you connect a sign-in provider: your id "
        "there and the profile that it sends, such as your name, address and a picture’s link.",
        _UNTIL_REMOVED,
        "mfa.Authenticator socialaccount.SocialAccount",
    ),
    Kept(
        "Sessions",
        "Which account or guest a browser is, how and when it signed in, a sign-up or sign-in "
        "that is under way, and boards that you had help with as a visitor.",
        "Until you sign out, or a year after the session last changed.",
        "sessions.Session",
    ),
    Kept(
        "Devices",
        "For each browser that you are signed in on: its IP address, how it describes itself, and "
        "when it signed in and was last seen.",
        "Deleted within ten minutes of its session’s end.",
        "usersessions.UserSession",
    ),
    Kept(
        "Tokens",
        "For each token that you make for a program: its name, its rights, its first characters, "
        "a hash of the whole, and when it was made and last used.",
        _UNTIL_REMOVED,
        "accounts.Token knox.AuthToken",
    ),
    Kept(
        "Games",
        "Every game’s cards, each move and undo with its time, the result, whether you had help, "
        "and any review. From these come your statistics and places on the boards. A member’s "
        "name, statistics and finished games are public, and anyone with the link can replay a "
        "guest’s.",
        "With no time limit. When you delete your account they stay under an anonymous name, off "
        "the boards.",
        "records.Game analysis.Review leaderboards.Win leaderboards.Score",
    ),
    Kept(
        "Help from the solver",
        "The deals and boards that you had help with and when, so that a later win on them is "
        "marked as assisted. The line that a game’s hints follow.",
        f"{_UNTIL_DELETED} A line of hints goes when its game ends.",
        "analysis.Assistance analysis.AssistanceKey analysis.HintLine",
    ),
    Kept(
        "Puzzles",
        "The puzzles that you were shown, your first answer to each, your puzzle rating and your "
        "rushes. A member’s best rush is on a public board. The position before a move that lost "
        "one of your games becomes a puzzle for you, and may become one for others, unnamed.",
        f"{_UNTIL_DELETED} A puzzle that you skip is forgotten after a week. One for others stays.",
        "learning.Attempt learning.PuzzleRating learning.Rush learning.Puzzle learning.Dig",
    ),
    Kept(
        "Races",
        "The rooms that you host, join, leave or are removed from, your places, your rating and "
        "its history, and invitations. Whoever can open a room sees its racers and results.",
        "With no time limit. Deleting your account erases the invitations that you got and which "
        "rooms you left or were removed from. The rest stays under an anonymous name.",
        "races.Race races.Race_removed races.Race_leavers races.Entrant races.Rating "
        "races.Invitation",
    ),
    Kept(
        "Chat",
        "What you write in a room, and when. The room and moderators can read it.",
        "The words stay until you delete your account, even if a moderator hides them.",
        "races.ChatMessage",
    ),
    Kept(
        "Tournaments",
        "Your entries, results and points. The tournaments and series that you organise, with "
        "their names, descriptions and time zone.",
        "With no time limit. When you delete your account they stay under an anonymous name.",
        "tournaments.Entry tournaments.Tournament tournaments.Series tournaments.Deal",
    ),
    Kept(
        "Clubs",
        "Your clubs, with your role and when you joined, your requests to join, and clubs that "
        "removed you. A club’s name and description, and who wrote them.",
        "A membership until you leave, and a request until it is answered. Deleting your account "
        "erases these and the removals. A club that has other members passes to one of them.",
        "clubs.Club clubs.Membership clubs.JoinRequest clubs.Removal",
    ),
    Kept(
        "Friends and blocks",
        "Your friends, friend requests and the players whom you block.",
        _UNTIL_REMOVED,
        "accounts.Friendship accounts.Block",
    ),
    Kept(
        "Being online",
        "That you have the site or a room open. Your friends and the room see it.",
        "Until the page closes, or for about two hours if the server fails.",
        "accounts.Presence",
    ),
    Kept(
        "Moderation",
        "Reports by you and about you, what the fair-play rules noticed in a game, and each "
        "decision with its reason. Notices to you, and a name that a moderator took from you. "
        "Staff see these, and what staff change in the admin is logged.",
        "With no time limit. Deleting your account erases your notices, your former names as a "
        "way to sign in, and the copy of your name in reports. Reports’ words and the log stay, "
        "and may mention a name that you had. A banned account cannot be deleted by its player.",
        "moderation.Case moderation.Report moderation.Flag moderation.Decision moderation.Notice "
        "moderation.FormerName admin.LogEntry",
    ),
    Kept(
        "Invitation links",
        "The note that staff wrote on a link to sign up, which may name whom it was for, and how "
        "often it was used. Not who used it.",
        "Until staff delete the link.",
        "siteconfig.SignUpLink",
    ),
    Kept(
        "Rate limits",
        "Counts of recent actions by account or IP address, and of tries by name or email address.",
        "A day at most. They are in no backup.",
    ),
    Kept(
        "Logs",
        "Errors, which may quote what caused them. If the operator turns it on, each request’s "
        "kind, time and IP address. A proxy in front may log your IP address and the page, and a "
        "site without a mail server writes its mail to a file or to the log.",
        "The operator decides.",
    ),
    Kept(
        "Backups",
        "A backup holds all of the database, including what you delete afterwards.",
        "The operator decides.",
    ),
]

IN_THE_BROWSER = [
    Kept(
        "Session cookie",
        "“sessionid” keeps you signed in, or ties a guest to their games.",
        "A year, or until you sign out.",
        "sessionid",
    ),
    Kept(
        "Form cookies",
        "“csrftoken” stops other sites from acting in your name. “messages” carries a "
        "notice to the next page.",
        "The first for a year, and the second until its notice is shown.",
        "csrftoken messages",
    ),
    Kept(
        "Your choices",
        "In local storage: your preferences, your last choices for a new game or puzzle, where "
        "you paused, the lessons that you have passed, and the theme of the admin for staff.",
        "Until you clear this site’s data.",
        "preferences unsent-preferences new-game pause puzzle-kind lessons",
    ),
    Kept(
        "Unsent moves",
        "In local storage: moves that have not reached the server yet, and word of a win that "
        "arrived late.",
        "Until they are sent or shown. Moves that cannot be sent go on a visit after 30 days.",
        "unsaved: sent-win",
    ),
]


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "title": "Privacy",
        "text": current_site().pages.get(Page.Slug.PRIVACY),
        "sections": {"On the server": ON_THE_SERVER, "In your browser": IN_THE_BROWSER},
        "providers": list(provider_names().values()),
    }
    return render(request, "site/privacy.html", context)
