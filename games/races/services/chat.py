from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit
from accounts.models import User
from common.broadcasts import publish
from common.errors import ForbiddenError, MalformedError
from common.text import plain_line
from games.races.models import ChatMessage, Race
from games.races.models.races import topic_of
from games.races.services.changing import refuse_if_removed

MESSAGES = Limit("messages", "8/10 seconds", gettext_lazy("Too many messages."))
HISTORY = 100


def say(*, race: Race, player: User, text: str) -> ChatMessage:
    if player.is_muted:
        raise ForbiddenError("muted", _("A moderator has muted you, so you cannot chat."))
    refuse_if_removed(race, player)
    if not (text := plain_line(text)):
        raise MalformedError("malformed", "text: " + _("There is nothing to say in that."))
    MESSAGES.hit(player.pk)
    message = race.messages.create(room=race.room, author=player, text=text)
    Race.objects.filter(pk=race.pk).update(active_at=timezone.now())
    race.entrants.note_act(player)
    blockers = list(player.blocks_received.values_list("blocker", flat=True))
    said = {"type": "chat", "message": message_json(message)}
    publish(race.topic, "forward", message=said, except_ids=blockers)
    return message


def set_hidden(*, message: ChatMessage, hidden: bool) -> None:
    """Open rooms drop the message, or get it back, at once."""
    message.hidden = hidden
    message.save(update_fields=["hidden"])
    recent = Race.objects.filter(room=message.room, pk__gte=message.race_id).order_by("-pk")[:10]
    for code in {message.race.code, *recent.values_list("code", flat=True)}:
        publish(topic_of(code), "forward", message={"type": "chat_changed"}, except_ids=[])


def history(race: Race, viewer: User | None) -> list[ChatMessage]:
    """Oldest first, with what was said in this room's earlier races."""
    messages = ChatMessage.objects.filter(room=race.room, race__lte=race.pk, hidden=False)
    if viewer:
        messages = messages.exclude(author__in=viewer.blocks_made.values("blocked"))
    return list(messages.select_related("author").order_by("-pk")[:HISTORY])[::-1]


def message_json(message: ChatMessage) -> dict[str, Any]:
    return {"id": message.pk, "author": message.author.as_json(), "text": message.text}
