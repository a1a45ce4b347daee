"""The OpenAPI description is valid and readable, and nothing it suggests makes the server fail."""

import os
import subprocess
import sys

from django.core.management import call_command
from playwright.sync_api import expect

from accounts import friends
from games.clubs.services import create_club
from tests.support import needs
from tests.support.browser import session_cookie
from tests.support.players import start
from tests.support.races import Room
from tests.support.tournaments import share_a_code

TOKEN = "t" * 32

SCHEMATHESIS = """
seed = 617
warnings = false
headers = {{ Cookie = "sessionid={session}; csrftoken={token}", X-CSRFToken = "{token}" }}

[checks]
enabled = false
not_a_server_error.enabled = true
response_schema_conformance.enabled = true
status_code_conformance.enabled = true
content_type_conformance.enabled = true

[generation]
max-examples = {examples}
database = "none"
no-shrink = true

# Things that exist, or hardly a request would get past a 404.
[parameters]
"path.game_id" = "{game}"
"path.code" = "{code}"
"path.name" = "bob"
"path.slug" = "{club}"
"""


def test_the_schema_is_valid_without_a_warning(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=str(tmp_path / "api.yml"))
    assert "/api/v1/games/{game_id}/moves/" in (tmp_path / "api.yml").read_text()


def test_schemathesis_finds_no_failure_and_no_answer_outside_the_schema(
    server, alice, bob, tmp_path
):
    """For a deeper search, set SCHEMATHESIS_EXAMPLES=200."""
    needs.one_run_only("postgresql")  # The stricter of the two.
    friends.befriend(user=alice, other=bob)
    friends.befriend(user=bob, other=alice)
    share_a_code(code := Room(alice, bob).code, alice, bob)
    (tmp_path / "schemathesis.toml").write_text(
        SCHEMATHESIS.format(
            session=session_cookie(alice),
            token=TOKEN,
            examples=os.environ.get("SCHEMATHESIS_EXAMPLES", "5"),
            game=start(alice).pk,
            club=create_club(owner=alice, name="Office").slug,
            code=code,
        )
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", "--phases=coverage,fuzzing"]
    done = subprocess.run(
        [*command, f"{server.url}/api/v1/schema/"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_docs_page_works_from_local_files_and_can_call_the_api(page, server):
    needs.one_run_only()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("/api/v1/docs/")
    games = page.locator("#operations-games-games_create")
    games.locator(".opblock-summary-control").click()
    games.get_by_role("button", name="Try it out").click()
    games.locator("textarea").fill('{"deal": 617}')
    games.get_by_role("button", name="Execute").click()
    expect(games.locator(".live-responses-table .response .response-col_status")).to_have_text(
        "201"
    )
    assert all(url.startswith((server.url, "data:", "blob:")) for url in fetched)
