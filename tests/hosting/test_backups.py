import gzip
import io
import json
from pathlib import Path

import psutil
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from freecell_site.backups import BackupError, back_up, restore, writing
from tests.hosting.sites import tables_in
from tests.support import needs
from tests.support.players import make_user, start
from tests.support.threads import at_once

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.jsonl.gz"))


def contents_after(site, *steps):
    return json.loads(site.python("-m", "tests.hosting.inside", *steps).stdout)


@pytest.fixture(scope="module")
def original(new_site):
    """A site on SQLite: its backup, and what it holds."""
    site = new_site()
    backup = site.folder / "site.jsonl.gz"
    return backup, contents_after(site, "migrate", "play", f"backup {backup}", "contents")


def test_sqlite_is_restored_exactly_and_a_cut_file_not_at_all(request, new_site):
    needs.one_run_only("postgresql")  # That run makes the original anyway.
    backup, contents = request.getfixturevalue("original")
    assert backup.stat().st_mode & 0o077 == 0
    copy = new_site()
    refused = copy.run("restore", "-", stdin=backup.read_bytes()[:-40], status=1)
    assert b"not a whole backup" in refused.stderr
    assert contents_after(copy, f"restore {backup}", "contents", "replay") == contents


def test_a_site_moves_to_postgresql_and_is_restored_there_exactly(new_database, new_site, original):
    backup, contents = original
    moved, copy = new_site(DATABASE_URL=new_database()), new_site(DATABASE_URL=new_database())
    assert contents_after(moved, f"restore {backup}", "contents") == contents
    again = moved.folder / "site.jsonl.gz"
    again.write_bytes(moved.run("backup", "-").stdout)
    assert contents_after(copy, f"restore {again}", "contents", "replay") == contents


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_releases_dump_migrates_and_replays_whole(request, new_site, release):
    """Until a version is released, `scripts/dump-release` remakes its dump."""
    on_postgres = connection.vendor == "postgresql"
    database = {"DATABASE_URL": request.getfixturevalue("new_database")()} if on_postgres else {}
    now = contents_after(new_site(**database), f"restore {release}", "contents", "replay")
    then = tables_in(release.read_bytes())
    for table in ("accounts_user", "records_game", "races_entrant", "moderation_decision"):
        assert len(now[table]) == len(then[table]) > 0


def test_the_newest_dump_has_rows_of_every_app():
    filled = {table for table, rows in tables_in(RELEASES[-1].read_bytes()).items() if rows}
    for app in apps.get_app_configs():
        tables = {model._meta.db_table for model in app.get_models()}
        if tables and app.name.startswith(("games", "accounts")):
            assert tables & filled, app.name


def test_a_backup_is_of_one_instant_and_holds_up_no_move(transactional_db, alice, monkeypatch):
    tables_after = writing.tables_after

    def while_someone_plays(migrations):
        at_once(lambda: start(make_user("latecomer")))
        return tables_after(migrations)

    monkeypatch.setattr(writing, "tables_after", while_someone_plays)
    back_up(file := io.BytesIO())
    tables = tables_in(file.getvalue())
    assert (len(tables["accounts_user"]), tables["records_game"]) == (1, [])
    assert User.objects.count() == 2


def test_nothing_is_overwritten(transactional_db, alice, tmp_path):
    call_command("backup", path := tmp_path / "site.jsonl.gz")
    with pytest.raises(CommandError, match="exists"):
        call_command("backup", path)
    with pytest.raises(BackupError, match="never overwrites"):
        restore(io.BytesIO(path.read_bytes()))
    assert list(tmp_path.iterdir()) == [path]


def test_the_file_is_closed_before_it_gets_its_name(transactional_db, tmp_path):
    """Windows cannot rename an open file."""
    path, open_at_renaming = tmp_path / "site.jsonl.gz", []
    rename = Path.rename

    def watched(draft, name):
        open_files = [Path(file.path) for file in psutil.Process().open_files()]
        open_at_renaming.append(draft in open_files)
        return rename(draft, name)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "rename", watched)
        call_command("backup", path)
    assert open_at_renaming == [False]
    assert "accounts_user" in tables_in(path.read_bytes())


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "not a whole backup"),
        (b"SQLite format 3", "not a whole backup"),
        (gzip.compress(b"-- PostgreSQL database dump"), "not a whole backup"),
        (
            gzip.compress(b'{"format": "freecell backup 1", "migrations": [["records", "9999"]]}'),
            "newer release",
        ),
    ],
    ids=["empty", "not gzip", "not ours", "newer"],
)
def test_the_wrong_file_is_refused(db, content, complaint):
    with pytest.raises(BackupError, match=complaint):
        restore(io.BytesIO(content))
