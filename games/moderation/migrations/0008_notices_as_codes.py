import re
from typing import Any

from django.db import migrations, models

# The sentences as they were stored, by action.
GAME = (
    r".*?our (?P<outcome>win|game) on (?:deal (?P<deal>\d+)|(?P<daily>the daily deal)"
    r"|a deal that is still (?P<private>private)|a custom layout).*"
)
NAMED = r".*? your \w+ “(?P<name>.*)”\."
PATTERNS = {
    **dict.fromkeys(("hold", "clear", "void", "restore"), GAME),
    **dict.fromkeys(("hide", "show"), r".*? your message “(?P<message>.*)”\."),
    **dict.fromkeys(("close_club", "cancel_tournament", "stop_series"), NAMED),
    **dict.fromkeys(("bar", "unbar", "mute", "unmute", "ban", "reinstate"), r"A moderator has .*"),
    "cancel_race": r".* your race (?P<race>\S+)\.",
    "void_held": r".*, (?P<count>\d+) in all\.",
    "rename": r".*? from (?P<name>.*) to (?P<new_name>\S+)\. You may choose another\.",
    "suspend": r".* until (?P<until>[\d-]{10} \d\d:\d\d) UTC\.",
}


def code_and_values(decision: Any, text: str) -> tuple[str, dict[str, Any]]:
    action = decision.action
    if action not in PATTERNS or not (match := re.fullmatch(PATTERNS[action], text)):
        return "", {}
    values: dict[str, Any] = match.groupdict()
    if action == "suspend":
        values["until"] = values["until"].replace(" ", "T") + ":00+00:00"
    elif action == "void_held":
        values["count"] = int(values["count"])
    elif PATTERNS[action] == GAME:
        outcome = "win" if action in ("hold", "clear") else match["outcome"]
        kind, values = kind_of_deal(decision, match)
        return f"{action}.{outcome}.{kind}", values
    return action, values


def kind_of_deal(decision: Any, match: re.Match[str]) -> tuple[str, dict[str, Any]]:
    if match["deal"]:
        return "numbered", {"deal": int(match["deal"])}
    if match["daily"]:
        return "daily", {"day": decision.game.event}
    return "private" if match["private"] else "custom", {}


def give_codes(apps: Any, schema_editor: Any) -> None:
    """Any other notice goes on showing its English text."""
    notices = apps.get_model("moderation", "Notice").objects.select_related("decision")
    for notice in list(notices):
        notice.code, notice.values = code_and_values(notice.decision, notice.old_text)
        notice.save(update_fields=["code", "values"])


class Migration(migrations.Migration):
    dependencies = [("moderation", "0007_tournaments")]

    operations = [
        migrations.RenameField("notice", "text", "old_text"),
        migrations.AlterField(
            "notice",
            "old_text",
            models.TextField(blank=True, help_text="In English, from before there were codes."),
        ),
        migrations.AddField(
            "notice",
            "code",
            models.CharField(blank=True, help_text="A key of `SENTENCES`.", max_length=40),
        ),
        migrations.AddField("notice", "values", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(give_codes, migrations.RunPython.noop),
    ]
