"""A short list to start from. From here on it belongs to the site's administrators."""

from typing import Any

from django.db import migrations

STARTING_LIST = {
    ("whole", "Poses as the site."): [
        *("admin", "administrator", "freecell", "mod", "moderator", "official", "staff"),
        *("support", "system"),
    ],
    ("word", "Offensive as a word, but part of innocent ones."): [
        *("bitch", "cock", "cunt", "nazi", "rapist", "shit", "slut", "whore"),
    ],
    ("anywhere", "Offensive."): ["asshole", "faggot", "fuck", "nigger"],
}


def add_the_list(apps: Any, schema_editor: Any) -> None:
    blocked_name = apps.get_model("moderation", "BlockedName")
    blocked_name.objects.using(schema_editor.connection.alias).bulk_create(
        (
            blocked_name(text=text, match=match, note=note)
            for (match, note), texts in STARTING_LIST.items()
            for text in texts
        ),
        ignore_conflicts=True,
    )


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]
    operations = [migrations.RunPython(add_the_list, migrations.RunPython.noop)]
