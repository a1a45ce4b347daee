from typing import Any

from django.core.exceptions import ValidationError
from django.dispatch import receiver

from accounts.signals import name_proposed
from games.moderation.models import BlockedName


@receiver(name_proposed)
def refuse_a_blocked_name(name: str, **kwargs: Any) -> None:
    if any(blocked.refuses(name) for blocked in BlockedName.objects.all()):
        raise ValidationError("That name is not allowed here. Choose another.")
