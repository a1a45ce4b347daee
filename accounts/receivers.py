from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.signals import email_removed, password_changed, password_reset, password_set
from allauth.core import ratelimit
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.devices import sign_out_the_surplus
from accounts.language import adopt_the_browsers_choice
from accounts.models import User
from accounts.notifications import disconnect
from accounts.players import bring_the_guest_along


@receiver(user_logged_in)
def take_over_from_the_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    bring_the_guest_along(request, user)
    adopt_the_browsers_choice(request, user)


@receiver(post_save, sender="usersessions.UserSession")
def make_room_for_a_new_device(instance: Any, created: bool, **kwargs: Any) -> None:
    if created:
        sign_out_the_surplus(instance.user)


@receiver(user_logged_out)
def close_this_sessions_sockets(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user:
        disconnect(user, session_key=request.session.session_key)


@receiver([password_changed, password_reset, password_set])
def close_sockets_opened_with_the_old_password(user: User, **kwargs: Any) -> None:
    disconnect(user)


@receiver(password_reset)
def end_the_lock_out(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """allauth ends only the one on the member's address."""
    ratelimit.clear(request, action="login_failed", key=user.username.casefold())


@receiver(email_removed)
def tell_a_removed_address(user: User, email_address: Any, **kwargs: Any) -> None:
    """allauth tells only the address that remains."""
    if email_address.verified or email_address.primary:
        context = {"deleted_email": email_address.email}
        get_adapter().send_notification_mail(
            "account/email/email_deleted", user, context, email=email_address.email
        )


@receiver(post_save, sender=User)
def close_a_sanctioned_players_sockets(instance: User, **kwargs: Any) -> None:
    if not instance.is_active or instance.is_suspended:
        disconnect(instance)
