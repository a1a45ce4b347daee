"""Email addresses. A member has at most one that is confirmed, and one that waits to be."""

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core.exceptions import ValidationError
from django.core.mail.message import sanitize_address
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts.models import User

MAX_LENGTH = 254
MAX_CLAIMANTS = 3
"""Of the accounts that claim an unconfirmed address, only a few are mailed or tried."""


def check_address(email: str) -> None:
    """Django's form takes some addresses that its mail and its tables do not."""
    if len(email) > MAX_LENGTH:
        raise ValidationError(
            _("An address has at most %(limit)s characters.") % {"limit": MAX_LENGTH}
        )
    try:
        sanitize_address(email, "utf-8")
    except ValueError:
        raise ValidationError(
            _(
                "The site cannot send mail to that address. "
                "If its domain has a form that starts with xn--, write that."
            )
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
    return list(_with_only_a_claim(email).order_by("pk")[:MAX_CLAIMANTS])


def may_sign_in_with(email: str) -> list[User]:
    """The latest claims work whoever had the address before, or trying one would tell."""
    holders = User.objects.filter(
        Q(emailaddress__verified=True) | Q(emailaddress__grandfathered__isnull=False),
        emailaddress__email=email,
    ).order_by("-emailaddress__verified", "pk")
    claims = _with_only_a_claim(email).alias(claim=Max("emailaddress", default=0))
    latest = claims.order_by("-claim", "-pk")
    return list(dict.fromkeys([*holders[:MAX_CLAIMANTS], *latest[:MAX_CLAIMANTS]]))


def _with_only_a_claim(email: str) -> QuerySet[User]:
    # `createsuperuser` writes only the first, as typed; an address added later, only the second.
    as_typed = User.objects.filter(email__iexact=email).values_list("pk", "email")
    ids = {
        *(pk for pk, typed in as_typed if typed.lower() == email),  # SQL also takes look-alikes.
        *EmailAddress.objects.filter(email=email).values_list("user", flat=True),
    }
    return User.objects.filter(pk__in=ids).exclude(emailaddress__verified=True)


def cancel_a_change_of_address(user: User) -> None:
    if addresses_of(user).filter(verified=True).exists():
        addresses_of(user).filter(verified=False).delete()


def may_reset(user: User, email: str) -> bool:
    held = addresses_of(user).filter(email=email)
    return held.exclude(verified=False, grandfathered=None).exists()


def ask_to_confirm_first(request: HttpRequest, user: User, email: str) -> None:
    """In place of a reset link. The confirmation leads back to the form that sends one."""
    address, _is_new = EmailAddress.objects.get_or_create(user=user, email=email)
    adapter = get_adapter(request)
    link = adapter.get_email_confirmation_url(request, EmailConfirmationHMAC(address))
    link += "?" + urlencode({"next": reverse("account_reset_password")})
    adapter.send_mail("account/email/confirm_first", email, {"user": user, "activate_url": link})
