from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.notifications import disconnect
from accounts.players import GUEST_KEY, guest_in
from accounts.signals import guest_signed_in


@receiver(user_logged_in)
def bring_the_guest_along(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := guest_in(request.session):
        with transaction.atomic():
            guest_signed_in.send(sender=User, guest=guest, user=user)
            User.objects.filter(pk=user.pk).update(preferences=guest.preferences | user.preferences)
        disconnect(guest)
    request.session.pop(GUEST_KEY, None)


@receiver(user_logged_out)
def close_this_sessions_sockets(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        disconnect(user, session_key=request.session.session_key)


@receiver([password_changed, password_reset])
def close_sockets_opened_with_the_old_password(user: User, **kwargs: Any) -> None:
    disconnect(user)


@receiver(post_save, sender=User)
def close_a_sanctioned_players_sockets(instance: User, **kwargs: Any) -> None:
    if not instance.is_active or instance.is_suspended:
        disconnect(instance)
