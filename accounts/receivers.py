from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.players import GUEST_KEY, guest_in
from accounts.signals import guest_signed_in


@receiver(user_logged_in)
def bring_the_guest_along(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := guest_in(request.session):
        with transaction.atomic():
            guest_signed_in.send(sender=User, guest=guest, user=user)
            User.objects.filter(pk=user.pk).update(preferences=guest.preferences | user.preferences)
    request.session.pop(GUEST_KEY, None)
