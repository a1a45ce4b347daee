"""Steps to run inside a site on the real settings: `python -m tests.hosting.inside STEP ...`.

A step is a function of `STEPS` or a management command with its arguments. They share a process
because starting one takes longer than all of them.
"""

import json
import os
import shlex
import sys

import django
from django.apps import apps
from django.core.management import call_command
from django.utils.module_loading import import_string


def print_contents():
    """Every value in every table, read through the models rather than by the backup's code."""
    tables = {
        model._meta.db_table: sorted(
            json.dumps(row, sort_keys=True, default=repr) for row in model._base_manager.values()
        )
        for model in apps.get_models(include_auto_created=True)
    }
    print(json.dumps(tables))  # noqa: T201


STEPS = {
    "contents": "tests.hosting.inside.print_contents",
    "play": "tests.hosting.sample.play_a_little_of_everything",
    "replay": "tests.hosting.sample.replay_and_play_on",
}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "freecell_site.settings"
    django.setup()
    for step in sys.argv[1:]:
        if step in STEPS:
            import_string(STEPS[step])()
        else:
            call_command(*shlex.split(step), stdout=sys.stderr)
