import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import ifaddr
from channels.routing import get_default_application
from django.conf import settings
from django.core.management import BaseCommand, CommandError

from freecell_site import startup, watchdog
from freecell_site.server import SiteServer

EVERY_INTERFACE = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrate the database, collect the static files and serve the site."
    # They read the static files' manifest, which another process may be writing.
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError(f"--port is {port}. Choose one from 1 to 65535, or 0 for any.")
        _allow(host)
        startup.raise_file_limit()
        startup.check_data_directory()
        startup.check_redis()
        with startup.explaining_database_errors(), startup.serving():
            startup.collect_static()
            self.check()
            startup.migrate()
            watchdog.start()
            server = SiteServer(
                get_default_application(),
                host=host,
                port=port,
                announce=lambda bound_port: self._announce(host, bound_port),
            )
            server.run()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another with --host or --port.")

    def _announce(self, host: str, port: int) -> None:
        here = "127.0.0.1" if host in EVERY_INTERFACE else _in_url(host)
        lines = [f"FreeCell is at http://{here}:{port}/"]
        if settings.FREECELL_URL:
            lines.append(f"Its public address is {settings.FREECELL_URL}/")
        elif host in EVERY_INTERFACE:
            lines += [f"On your network: http://{ip}:{port}/" for ip in _network_addresses()]
        command = Path(sys.argv[0])
        if command.is_relative_to(Path.cwd()):
            command = command.relative_to(Path.cwd())
        lines += [
            f"Its data is in {settings.DATA_DIR}",
            f"To make an admin: {command} createsuperuser",
            "Stop with Ctrl-C.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _allow(host: str) -> None:
    if host not in EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(_in_url(host))
    elif not settings.FREECELL_URL:
        if settings.EMAIL_BACKEND.endswith("smtp.EmailBackend"):
            raise CommandError(
                "A site that sends mail must know its address, or a stranger could choose where "
                "its password-reset links lead. Set FREECELL_URL, like http://192.168.1.20:8000"
            )
        # Friends use whatever name their network gives this machine.
        settings.ALLOWED_HOSTS.append("*")


def _network_addresses() -> list[str]:
    addresses = (str(ip.ip) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4)
    return [address for address in addresses if not address.startswith(("127.", "169.254."))]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
