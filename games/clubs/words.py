"""The name and description of anything that a player organises."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import hooks, lookalikes
from common.errors import AgainstTheRulesError, MalformedError
from common.language import number_text
from common.text import plain_line


def clean_name(typed: str, longest: int) -> str:
    name = plain_line(lookalikes.BLANKS.sub("", typed))
    if len(name) > longest or not any(unicodedata.category(c)[0] in "LNS" for c in name):
        detail = _("Use up to %(limit)s characters, with a letter, a digit or a symbol.")
        raise MalformedError("malformed", "name: " + detail % {"limit": longest})
    try:
        for check in hooks.NAME_CHECKS:
            check(name)
    except ValidationError as refusal:
        raise AgainstTheRulesError("name_blocked", refusal.messages[0]) from None
    return name


def clean_description(typed: str, longest: int) -> str:
    lines = "\n".join(map(plain_line, typed.splitlines()))
    description = re.sub(r"\n{3,}", "\n\n", lines).strip()
    if len(description) > longest:
        lengths = {"limit": number_text(longest), "length": number_text(len(description))}
        detail = _("The limit is %(limit)s characters, not %(length)s.") % lengths
        raise MalformedError("malformed", f"description: {detail}")
    return description
