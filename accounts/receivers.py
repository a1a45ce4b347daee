from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from accounts.notifications import disconnect
from accounts.players import bring_the_guest_along


@receiver(user_logged_in)
def take_over_from_the_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    bring_the_guest_along(request, user)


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
