"""Email addresses. A member has at most one that is confirmed, and one that waits to be."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode

from accounts.models import User

MAX_LENGTH = 254
MAX_CLAIMANTS = 3
"""Of the accounts that claim an unconfirmed address, only the first few are mailed or tried."""


def check_address(email: str) -> None:
    """Django's form takes some addresses that its mail and its tables do not."""
    if len(email) > MAX_LENGTH:
        raise ValidationError(f"An address has at most {MAX_LENGTH} characters.")
    try:
        sanitize_address(email, "utf-8")
    except ValueError:
        raise ValidationError(
            "The site cannot send mail to that address. "
            "If its domain has a form that starts with xn--, write that."
        ) from None


def addresses_of(user: User) -> QuerySet[EmailAddress]:
    """The one in use comes first."""
    found: QuerySet[EmailAddress] = EmailAddress.objects.filter(user=user)
    return found.order_by("-verified", "pk")


def confirmed_owner(email: str) -> User | None:
    return User.objects.filter(emailaddress__email=email, emailaddress__verified=True).first()


def claimants(email: str) -> list[User]:
    """Whoever has confirmed the address or, if nobody has, those who have no other."""
    if owner := confirmed_owner(email):
        return [owner]
    # `createsuperuser` writes only the first; an address that was added later, only the second.
    ids = {
        *User.objects.filter(email=email).values_list("pk", flat=True),
        *EmailAddress.objects.filter(email=email).values_list("user", flat=True),
    }
    without_another = User.objects.filter(pk__in=ids).exclude(emailaddress__verified=True)
    return list(without_another.order_by("pk")[:MAX_CLAIMANTS])


def may_reset(user: User, email: str) -> bool:
    held = addresses_of(user).filter(email=email)
    return held.exclude(verified=False, grandfathered=None).exists()


def ask_to_confirm_first(request: HttpRequest, user: User, email: str) -> None:
    """In place of a reset link. The confirmation leads back to the form that sends one."""
    address, _ = EmailAddress.objects.get_or_create(user=user, email=email)
    adapter = get_adapter(request)
    link = adapter.get_email_confirmation_url(request, EmailConfirmationHMAC(address))
    link += "?" + urlencode({"next": reverse("account_reset_password")})
    adapter.send_mail("account/email/confirm_first", email, {"user": user, "activate_url": link})
