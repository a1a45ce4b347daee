"""The `freecell` command: `freecell serve`, and every other management command."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    settings_module = os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
    try:
        import_module(settings_module)
    except ImproperlyConfigured as mistake:
        sys.exit(f"FreeCell cannot start: {mistake}")
    execute_from_command_line()
