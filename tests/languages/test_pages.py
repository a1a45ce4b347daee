"""Every page, in the pseudo-language, at 360 px."""

# ruff: noqa: RUF001

import json
from datetime import timedelta
from functools import partial, wraps
from types import SimpleNamespace

import pytest
import time_machine
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.test import RequestFactory
from django.utils import timezone, translation

from accounts import friends
from accounts.models import User
from accounts.services import delete_account
from common.days import today
from freecell_site import errors, offline
from games.clubs import members
from games.clubs.services import create_club
from games.leaderboards.models import Measure
from games.learning.services import stock
from games.moderation.sentences import SENTENCES
from games.races.services.finishing import cancel, settle
from games.records.services import abandon
from games.tournaments.daily import start_daily
from games.tournaments.models import Daily
from siteconfig.models import Page
from tests.analysis.samples import LOSING_LINE
from tests.languages import pseudo
from tests.languages.tour import Tour
from tests.moderation.support import act
from tests.moderation.test_notice_languages import VALUES
from tests.offline.test_storing import send as send_offline_game
from tests.puzzles.support import wrong_move
from tests.site.routes import every_route
from tests.support.accounts import give_address, guest_with_a_game
from tests.support.lines import WINNING_LINES
from tests.support.players import PASSWORD, client_for, make_user, play, start, win
from tests.support.races import Room
from tests.support.server import wait_for
from tests.support.site_settings import set_site
from tests.support.tournaments import ROUNDS, Cup, make_series
from tests.tournaments.test_watching import start_a_while_ago

LONG_DEAL = 8_589_934_591
_MOVES = """
    5h 56 25 2a 7b 47 4c 75 2d 21 81 21 26 72 34 37 34 a3 62 36
    53v3 86 68 45v3 6a 65 46 12 63v2 84v6
"""
LONG_LINE = _MOVES.split()
NOT_PAGES = {
    "for programs": "/\0 /healthz /readyz /metrics /catalogues/<language>/<entry>",
    "a part of the home page": "/whats-on/",
    "only redirects": """
        /accounts/oidc/<provider_id>/login/callback/ /accounts/2fa/webauthn/
        /accounts/2fa/webauthn/login/
    """,
    "only takes a form": """
        /language/ /accounts/logout/everywhere/ /accounts/devices/<device_id>/sign-out/
        /accounts/tokens/<token_id>/revoke/
    """,
    "a download": "/accounts/data/ /accounts/2fa/recovery-codes/download/",
}
LEFT_OUT = set(" ".join(NOT_PAGES.values()).split())
TOURED = set()


def covers(patterns):
    """The test fails on what its tour finds, and unless that comes to each of these routes."""
    routes = set(patterns.split())
    TOURED.update(routes)

    def judged(test):
        @wraps(test)
        def run(tour, **fixtures):
            test(tour, **fixtures)
            if tour.faults:
                pytest.fail(tour.report(), pytrace=False)
            assert routes - tour.routes == set()

        return run

    return judged


def test_every_page_is_on_the_tour():
    pages = {
        route.pattern
        for route in every_route()
        if not route.pattern.startswith(("/admin/", "/api/"))  # These stay English.
        and "." not in route.pattern  # A file, like /robots.txt.
    }
    assert pages == TOURED | LEFT_OUT


def test_what_the_tour_leaves_out_is_no_page(alice):
    client = client_for(alice)
    for route in every_route():
        if route.method == "GET" and route.pattern in LEFT_OUT:
            answer = client.get(route.path({}))
            assert answer.status_code != 200 or b"<html" not in answer.getvalue(), route


@pytest.fixture
def tour(new_page, server):
    # A passkey belongs to a name, never to an IP address.
    return Tour(partial(new_page, base_url=f"http://localhost:{server.port}"))


@pytest.fixture
def cast(transactional_db):
    names = {"host": "Александра", "friend": "Константин_Жуковский", "rival": "Ия"}
    cast = SimpleNamespace(**{role: make_user(name) for role, name in names.items()})
    friends.befriend(user=cast.host, other=cast.friend)
    friends.befriend(user=cast.friend, other=cast.host)
    return cast


@pytest.fixture
def guest(transactional_db):
    """With a game, and a session for `use_session`."""
    client, _ = guest_with_a_game()
    User.objects.filter(is_guest=True).update(nickname="Гостья Василиса")
    guest = User.objects.get(is_guest=True)
    guest.session = client.cookies["sessionid"].value
    return guest


def long_win(player, seconds=90):
    began = timezone.now() - timedelta(seconds=seconds)
    return play(start(player, LONG_DEAL, started_at=began), LONG_LINE)


@covers("/ /how-to-play/ /privacy/ /fair-play/ /notices/ /friends/")
def test_the_front_pages(tour, cast, guest):
    tour.visit("/", "/how-to-play/", "/privacy/", "/fair-play/")
    long_win(cast.host)
    play(start(cast.host, LONG_DEAL), ["1a"])
    Room(cast.friend, cast.rival, visibility="public", best_of=3)
    Room(make_user("Вениамин"), make_user("Глафира"), visibility="public").run(deal=1)
    Cup(cast.friend, cast.host, name="Осенний кубок библиотеки", starts_in_s=9000)
    friends.befriend(user=cast.rival, other=cast.host)
    friends.befriend(user=cast.host, other=make_user("Дмитрий"))
    friends.block(user=cast.host, other=(troll := make_user("Тролль")))
    friends.block(user=guest, other=troll)
    tour.use_session(guest.session)
    tour.visit("/", "/friends/")
    tour.become(cast.host)
    tour.visit("/", "/friends/")
    client_for(cast.friend).post("/api/v1/challenges/", {"username": cast.host.username})
    tour.visit("/")

    moderator = make_user("Модератор", is_staff=True, is_superuser=True)
    act(moderator, "suspend", cast.host, "За грубость.", length=timedelta(days=1))
    decision = cast.host.notices.get().decision
    values = VALUES | {"deal": LONG_DEAL, "message": "Привет", "race": "123456"}
    for code in SENTENCES:
        named = values | {"name": "Клуб", "new_name": "Клуб 7"}
        cast.host.notices.create(decision=decision, code=code, values=named)
    tour.visit("/", "/notices/")
    act(moderator, "ban", cast.host, "За обман.")
    tour.visit("/notices/")


@covers("/terms/ /imprint/")
def test_an_operators_pages(tour):
    for slug in ("terms", "imprint"):
        Page.objects.create(slug=slug, text="Будьте вежливы.")
    set_site(announcement="В субботу турнир.", contact="a@example.org", signup="closed")
    wait_for(lambda: tour.page.request.get("/terms/").ok, "the server to see the change")
    tour.visit("/terms/", "/imprint/")
    tour.page.goto("/accounts/signup/")
    tour.look()
    # The server keeps them in memory, where they would change under the next test.
    Page.objects.all().delete()
    set_site(announcement="", contact="", signup="open")
    wait_for(lambda: not tour.page.request.get("/terms/").ok, "the server to see the change")


@covers("/offline/<name>/")
def test_offline_copies_and_errors(tour, pseudo_language):
    worker = tour.page.request.get(f"/sw.js?language={pseudo.CODE}").text()
    copies = json.loads(worker.partition(";\n")[0].removeprefix("self.COPY = "))["pages"]
    assert copies.keys() == offline.PAGES.keys()
    tour.visit(*copies.values())
    tour.visit("/nowhere/", "/races/nothing/", "/players/Никто/", "/races/x/overlay/", status=404)

    request = RequestFactory().get("/")
    request.session, request.user = {}, AnonymousUser()
    with translation.override(pseudo.CODE):
        pages = [
            errors.bad_request(request, Exception()).text,
            errors.forbidden(request, Exception()).text,
            errors.csrf_failure(request).text,
            errors.server_error(request).text,
            errors._unavailable(request).text,
            render_to_string("429.html"),
        ]
    tour.page.route(
        "**/error/", lambda route: route.fulfill(content_type="text/html", body=pages.pop())
    )
    tour.visit(*["/error/"] * len(pages))


@covers("/play/ /play/<deal>/ /games/<game_id>/ /learn/")
def test_the_table(tour, cast):
    tour.visit(f"/play/{LONG_DEAL}/", until="[data-game]")
    tour.page.keyboard.type("1a2b3c4d5a")
    tour.look("[data-part=message]:not(:empty)")
    for key, shown in [
        ("n", "dialog"),
        ("i", "dialog, .table-notice"),
        ("p", "[data-part=paused]"),
    ]:
        tour.page.keyboard.press(key)
        tour.look(shown)
        tour.page.keyboard.press("Escape")

    tour.page.goto("/play/617/")
    tour.look("dialog .danger")

    tour.become(cast.host)
    long_win(cast.friend)
    game = play(start(cast.host, LONG_DEAL), LONG_LINE[:-1])
    tour.visit("/play/", until="[data-game]")
    tour.page.keyboard.type(LONG_LINE[-1])
    tour.look("[data-part=win-extras] > *")
    tour.become(cast.rival)
    tour.visit(game.get_absolute_url())

    play(start(cast.rival, 4), LOSING_LINE)
    tour.visit("/play/", until="[data-game]")
    tour.press("Hint")
    tour.press("Ask the solver", until=f"text={pseudo.translated('This position cannot be won.')}")
    tour.page.context.set_offline(True)
    tour.page.keyboard.type("z")
    tour.look()
    tour.page.context.set_offline(False)

    tour.visit("/learn/")
    for lesson in tour.page.locator("#lesson-list button").all()[1:]:
        tour.click(lesson)


@covers("""
    /leaderboards/ /leaderboards/<board>/ /daily/ /daily/<day>/ /daily/play/ /players/<name>/
    /players/<name>/games/ /players/<name>/deals/<first>/ /profile/
""")
def test_leaderboards_and_profiles(tour, cast, guest):
    tour.visit("/leaderboards/", "/daily/")
    for days in (1, 0):
        with time_machine.travel(timezone.now() - timedelta(days=days)):
            Daily.objects.update_or_create(day=today(), defaults={"deal": 617 if days else 5})
            for player in (cast.host, cast.friend):
                game, _ = start_daily(player=player)
                play(game, WINNING_LINES[game.deal])
    for seconds, player in enumerate([cast.host, cast.friend, cast.rival, guest]):
        win(player, 1, seconds=100 + seconds)
        long_win(player, seconds=4000 + seconds)
    win(cast.host, 2, standing="held")
    abandon(play(start(cast.host, 3), ["1a"]))
    send_offline_game(client_for(cast.host))
    settle(race=Room(cast.host, cast.friend).run(deal=738291).finish(cast.host, cast.friend).race)
    create_club(owner=cast.host, name="Клуб любителей пасьянса")
    delete_account(user=cast.rival)
    profile = f"/players/{cast.host.username}/"

    tour.become(cast.host)
    tour.visit("/leaderboards/", f"/leaderboards/?deal={LONG_DEAL}", "/leaderboards/?deal=11982")
    tour.visit(*(f"/leaderboards/{measure.value}/" for measure in Measure))
    tour.visit("/daily/", f"/daily/{today() - timedelta(days=1)}/")
    tour.visit(profile, f"{profile}games/", f"{profile}deals/1/")
    tour.become(cast.friend)
    tour.visit(profile)
    tour.click("button[data-report]", until="dialog")
    tour.use_session(guest.session)
    tour.visit("/profile/", "/daily/")
    play(start(guest, 2), ["1a"])
    tour.visit("/daily/")
    tour.click("form[action='/daily/play/'] button", until="[name=give_up]")
    tour.become(None)
    tour.visit("/profile/")


@covers("/in-order/")
def test_playing_in_order(tour, cast):
    tour.visit("/in-order/")
    win(cast.host, 1)
    abandon(play(start(cast.host, 3), ["1a"]))
    client = client_for(cast.host)
    assert client.post("/api/v1/in-order/skipped/2/").status_code == 200
    marked = client.post("/api/v1/in-order/elsewhere/", {"ranges": "4-11980, 31000-32000"})
    assert marked.status_code == 200
    tour.become(cast.host)
    tour.visit("/", "/in-order/")
    tour.page.fill("#ranges", "9-1, 40000")
    tour.click("[value=mark]", until="#ranges-error")
    play(start(cast.rival, 1), WINNING_LINES[1][:-1])
    tour.become(cast.rival)
    tour.visit("/in-order/")
    tour.page.check("#follow")
    tour.visit("/play/", until="[data-game]")
    tour.page.keyboard.type(WINNING_LINES[1][-1])
    tour.look("[data-part=win-extras] > *")


@covers("/races/ /races/<code>/ /races/<code>/overlay/ /games/<game_id>/ghost/")
def test_a_race_from_its_lobby_to_its_results(tour, cast, guest):
    ghost = long_win(cast.friend)
    room = Room(
        cast.host,
        cast.friend,
        cast.rival,
        deal=LONG_DEAL,
        best_of=3,
        broadcast_delay_s=10,
        countdown_s=30,
    )
    room.do(cast.host, "bots", strength="casual")
    room.do(cast.friend, "chat", text="Всем удачи!")
    Room(make_user("Вениамин"), visibility="public", best_of=3, allow_undo=False)
    path = f"/races/{room.code}/"
    tour.use_session(guest.session)
    tour.visit(path, until="#join")
    tour.click("#join button", until="#rename")
    room.do(cast.host, "remove", username=guest.username)
    tour.become(cast.host)
    tour.visit("/races/", f"/games/{ghost.pk}/ghost/")
    tour.visit(path, until="#start")
    room.do(cast.host, "start")
    tour.visit(path, until="#countdown")
    play(room.let_pass(60).game_of(cast.friend), LONG_LINE[:15])
    tour.visit(path, until="[data-game]")
    tour.click("#chat-toggle")
    tour.click("#chat-toggle")
    tour.click("#forfeit", until="dialog")
    tour.use_session(guest.session)
    tour.visit(path, until="#gallery li")
    tour.visit(f"{path}overlay/", until="#standings li")
    tour.become(cast.host)
    play(room.game_of(cast.host), LONG_LINE)
    room.do(cast.rival, "forfeit")
    tour.visit(path, until="#gallery li")
    settle(race=room.let_pass(900).race)
    tour.visit(path, until="#runs svg")

    rated = Room(cast.host, cast.friend).run(deal=1).finish(cast.friend, cast.host)
    settle(race=rated.race)
    tour.visit(f"/races/{rated.code}/", until="#runs svg")
    tour.visit(f"/games/{rated.game_of(cast.host).pk}/review/")
    idle = Room(cast.host, visibility="public").let_pass(60).seat(cast.rival)
    tour.visit(f"/races/{idle.code}/", until="#waiting")
    cancel(race=idle.race, reason="Cancelled by a moderator: Нечестная игра.")
    tour.visit(f"/races/{idle.code}/", until="#cancel-reason")


@covers("""
    /tournaments/ /tournaments/new/ /tournaments/<code>/ /tournaments/<code>/edit/
    /tournaments/<code>/overlay/ /series/<code>/ /series/<code>/edit/
""")
def test_tournaments(tour, cast):
    everyone = (cast.host, cast.friend, cast.rival)
    # Ahead of the server, which would otherwise meet its deadlines too.
    with time_machine.travel(timezone.now() + timedelta(hours=1)) as clock:
        over = Cup(cast.host, *everyone, clock=clock, **ROUNDS | {"name": "Весенний кубок"})
        over.start().win_round(*everyone).win_round(cast.friend, cast.host).run_out()
    arena = Cup(cast.host, *everyone, name="Обеденная арена")
    terms = ROUNDS | {"name": "Кубок по кругам", "broadcast_delay_s": 10}
    rounds = Cup(cast.friend, cast.friend, cast.rival, **terms)
    for cup in (arena, rounds):
        start_a_while_ago(cup, 15)
    arena.play(cast.host)
    rounds.play(cast.rival, 20)
    coming = Cup(cast.host, cast.friend, name="Осенний кубок библиотеки", starts_in_s=9000)
    series = make_series(cast.host, name="Пятничная серия", zone="Europe/Moscow")

    tour.visit("/tournaments/", f"/tournaments/{rounds.code}/")
    tour.visit(f"/tournaments/{rounds.code}/overlay/", until="#standings li")
    tour.become(cast.host)
    tour.visit("/tournaments/", "/tournaments/new/")
    tour.visit(*(f"/tournaments/{cup.code}/" for cup in (over, arena, coming)))
    tour.visit(f"/tournaments/{coming.code}/edit/")
    tour.visit(f"/series/{series.code}/", f"/series/{series.code}/edit/")
    tour.visit(f"/players/{cast.friend.username}/")
    tour.become(cast.rival)
    tour.visit(f"/tournaments/{rounds.code}/", until="[data-game]")


@covers("""
    /clubs/ /clubs/<slug>/ /clubs/<slug>/join/<invitation>/ /clubs/<slug>/settings/
    /clubs/<slug>/members/ /clubs/<slug>/requests/ /clubs/<slug>/removed/
""")
def test_clubs(tour, cast):
    club = create_club(owner=cast.host, name="Клуб любителей пасьянса", description="По пятницам.")
    for player in (cast.friend, troll := make_user("Тролль")):
        members.join(club=club, player=player)
        win(player)
    members.remove(club=club, by=cast.host, player=troll)
    club.joining = "request"
    club.save()
    members.join(club=club, player=cast.rival)
    Cup(cast.host, name="Кубок клуба", club=club.slug, starts_in_s=9000)
    path = f"/clubs/{club.slug}/"

    tour.visit("/clubs/", path, f"{path}join/{club.invitation}/")
    tour.become(cast.rival)
    tour.visit(path)
    tour.become(cast.host)
    tour.visit(*(f"{path}{page}/" for page in ("settings", "members", "requests", "removed")))
    tour.visit("/clubs/", f"/leaderboards/?club={club.slug}", path)
    tour.press("Leave the club", until="dialog")


@covers("/puzzles/ /puzzles/daily/ /puzzles/rush/ /puzzles/mistakes/ /puzzles/<puzzle_id>/")
def test_puzzles(tour, cast):
    shipped = stock.shipped()
    stock.stock_up()
    tour.become(cast.host)
    tour.page.goto("/puzzles/")
    tour.routes.add("/puzzles/")  # It takes the address of the puzzle that it picks.
    tour.look("[data-game]")
    tour.visit("/puzzles/daily/", f"/puzzles/{shipped[-1].name()}/", until="[data-game]")
    tour.visit(f"/puzzles/{shipped[0].name()}/", until="[data-game]")
    tour.page.keyboard.type(wrong_move(shipped[0].name()))
    tour.look(f"#task >> text={pseudo.translated('That loses')}")
    tour.visit("/puzzles/mistakes/", "/puzzles/rush/")
    tour.press("Start the rush", until="[data-game]")
    for misses in (1, 2):
        tour.press("Skip, for a miss", until=f"#extra li:nth-child({misses})")
    tour.press("Skip, for a miss", until=".rush-result")


@covers("/analysis/ /deals/<number>/ /games/<game_id>/review/")
def test_analysis(tour, cast):
    long_win(cast.friend)
    tour.visit(f"/deals/{LONG_DEAL}/", "/deals/11982/", "/analysis/")
    tour.page.fill("#paste-board", "6.17")
    tour.click("#paste-open", until="#paste-board-error")
    tour.page.fill("#paste-board", str(LONG_DEAL))
    tour.page.fill("#paste-solution", " ".join(LONG_LINE[:20]) + " и так далее")
    tour.click("#paste-open", until="#reading")
    tour.click("[data-part=export]", until="dialog")

    game = play(start(cast.host, 4), LOSING_LINE)
    abandon(game)
    tour.become(cast.host)
    tour.visit(f"/games/{game.pk}/review/")
    tour.click("[data-part=review]", until=".moment")
    tour.press("Show the better line")


@covers("""
    /accounts/login/ /accounts/signup/ /accounts/password/reset/ /accounts/password/reset/done/
    /accounts/password/reset/key/<uidb36>-<key>/ /accounts/password/reset/key/done/
    /accounts/login/code/ /accounts/login/code/confirm/ /accounts/confirm-email/
    /accounts/confirm-email/<key>/ /accounts/oidc/<provider_id>/login/ /accounts/connections/
    /accounts/connections/signup/ /accounts/connections/login/cancelled/ /accounts/password/set/
    /accounts/connections/login/error/ /accounts/inactive/
""")
def test_signing_up_and_in(tour, cast, issuer):
    email = give_address(cast.host)
    tour.visit("/accounts/signup/")
    tour.submit(username=cast.host.username, password1="123", password2="123")
    tour.visit("/accounts/login/")
    tour.submit(login="Никто", password="123")
    tour.visit("/accounts/password/reset/")
    tour.submit(email=email)
    key = f"{user_pk_to_url_str(cast.host)}-{default_token_generator.make_token(cast.host)}"
    tour.visit(*(f"/accounts/password/reset/key/{each}/" for each in ("1-old", key, "done")))
    address = EmailAddress.objects.create(user=cast.friend, email="k@example.org")
    confirm = "/accounts/confirm-email/"
    tour.visit(confirm, f"{confirm}old/", f"{confirm}{EmailConfirmationHMAC(address).key}/")
    tour.visit("/accounts/login/code/")
    tour.submit(email=email)
    tour.submit(code="123")

    tour.become(None)
    tour.visit("/accounts/connections/login/cancelled/", "/accounts/inactive/")
    tour.visit("/accounts/connections/login/error/", status=401)
    # The provider's page names a stylesheet on the internet.
    ours = ("http://localhost:", issuer)
    tour.page.route(lambda url: not url.startswith(ours), lambda route: route.abort())
    tour.visit("/accounts/oidc/acme/login/")
    tour.page.locator("main form button").click()
    tour.page.fill("input[name=sub]", "vera@example.org")
    tour.page.keyboard.press("Enter")
    tour.look("[name=username]")
    tour.submit(username="Вера")
    tour.visit("/accounts/connections/", "/accounts/password/set/")


@covers("""
    /accounts/ /accounts/logout/ /accounts/devices/ /accounts/tokens/ /accounts/delete/
    /accounts/reauthenticate/ /accounts/reauthenticate/code/ /accounts/email/
    /accounts/reauthenticate/code/confirm/ /accounts/password/change/ /accounts/2fa/
    /accounts/2fa/authenticate/ /accounts/2fa/reauthenticate/ /accounts/2fa/totp/activate/
    /accounts/2fa/totp/deactivate/ /accounts/2fa/recovery-codes/ /accounts/2fa/webauthn/add/
    /accounts/2fa/recovery-codes/generate/ /accounts/2fa/webauthn/reauthenticate/
    /accounts/2fa/webauthn/keys/<pk>/remove/ /accounts/2fa/webauthn/keys/<pk>/edit/
""")
def test_an_account(tour, cast):
    def visit(pages):
        tour.visit(*(f"/accounts/{page}/" for page in pages.split()))

    give_address(cast.host)
    tour.become(cast.host)
    visit("reauthenticate/code")
    tour.submit()
    visit("reauthenticate")
    tour.submit(password=PASSWORD)
    tour.visit("/accounts/")
    visit("logout devices delete email password/change 2fa 2fa/totp/activate tokens")
    tour.submit(name="Мой бот")

    TOTP.activate(cast.host, generate_totp_secret())
    RecoveryCodes.activate(cast.host)
    visit("2fa/totp/deactivate 2fa/recovery-codes 2fa/recovery-codes/generate 2fa/reauthenticate")
    devtools = tour.page.context.new_cdp_session(tour.page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    options = {"protocol": "ctap2", "transport": "internal", **abilities}
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": options})
    visit("2fa/webauthn/add")
    tour.page.fill("[name=name]", "Мой телефон")
    with tour.page.expect_navigation():
        tour.page.keyboard.press("Enter")
    tour.look()
    key = f"2fa/webauthn/keys/{Authenticator.objects.get(type='webauthn').pk}"
    visit(f"{key}/edit {key}/remove 2fa/webauthn/reauthenticate")
    tour.become(None)
    visit("login")
    tour.submit(login=cast.host.username, password=PASSWORD)
