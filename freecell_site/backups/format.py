from collections.abc import Iterable
from dataclasses import dataclass

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.utils.crypto import salted_hmac

FORMAT = "freecell backup 1"

MigrationKey = tuple[str, str]


class BackupError(Exception):
    """Its message is for the operator."""


@dataclass(frozen=True)
class Summary:
    rows: int
    made_at: str
    has_this_secret_key: bool = True


def tables_after(migrations: Iterable[MigrationKey]) -> dict[str, type[Model]]:
    """The models as those migrations left them, by table."""
    apps = MigrationLoader(None).project_state(list(migrations)).apps
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def secret_key_fingerprint() -> str:
    return salted_hmac("freecell_site.backups", "", algorithm="sha256").hexdigest()[:16]
