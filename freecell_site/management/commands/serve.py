import socket
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connections
from twisted.python.failure import Failure

from accounts.sockets.base import MAX_MESSAGE_BYTES
from common import background

EVERY_INTERFACE = ("0.0.0.0", "::")


class AnnouncingServer(Server):  # type: ignore[misc]
    """Daphne, saying where it listens, or why it cannot."""

    announce: Any
    failure: str | None = None

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self.announce(port.getHost().port)

    def listen_error(self, failure: Failure) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


class Command(BaseCommand):
    help = "Migrate the database, collect the static files and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port is {port}. Choose one from 1 to 65535, or 0 for any.")
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"The database does not answer: {error}") from None
        call_command("collectstatic", interactive=False, verbosity=0)
        connections.close_all()

        if host not in EVERY_INTERFACE:
            settings.ALLOWED_HOSTS.append(_in_url(host))
        elif not settings.CSRF_TRUSTED_ORIGINS:
            # With no public address set, friends use whatever name their network gives us.
            settings.ALLOWED_HOSTS.append("*")

        server = AnnouncingServer(
            application=get_default_application(),
            endpoints=build_endpoint_description_strings(host=host, port=port),
            ready_callable=background.start,
            # Room above the limit, so that a message just over it is told why.
            websocket_max_message_size=8 * MAX_MESSAGE_BYTES,
            websocket_max_frame_size=8 * MAX_MESSAGE_BYTES,
        )
        server.announce = lambda bound_port: self._announce(host, bound_port)
        server.run()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another with --host or --port.")

    def _announce(self, host: str, port: int) -> None:
        name = socket.gethostname() if host in EVERY_INTERFACE else _in_url(host)
        command = Path(sys.argv[0])
        if command.is_relative_to(Path.cwd()):
            command = command.relative_to(Path.cwd())
        self.stdout.write(
            f"FreeCell is at http://{name}:{port}/\n"
            f"Its data is in {settings.DATA_DIR}\n"
            f"To make an admin: {command} createsuperuser\n"
            "Stop with Ctrl-C."
        )
        self.stdout.flush()


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
