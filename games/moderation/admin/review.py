"""The page on which a case, a player or anything of theirs is looked at and decided."""

from collections import Counter
from datetime import timedelta
from hashlib import sha256
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.utils import timezone

from accounts.models import User
from common.errors import ConflictError, RefusedError
from games.moderation.actions import ON_THE_PLAYER, PROCEDURES
from games.moderation.admin.evidence import Evidence
from games.moderation.models import Action, Case, Report
from games.moderation.models.log import MAX_REASON_LENGTH
from games.moderation.rights import conflicts_of_interest, why_not
from games.moderation.services.deciding import applicable_actions, decide, held_cases
from games.moderation.targets import Target, racers
from games.races.models import Race
from games.tournaments.models import Terms

PAGE = "admin/review/page.html"
SUSPENSION_HOURS = {1: "an hour", 24: "a day", 72: "three days", 168: "a week", 720: "30 days"}


class DecisionForm(forms.Form):
    action = forms.ChoiceField(
        choices=[(action.value, action.label) for action in PROCEDURES],
        error_messages={"required": "Choose an action."},
    )
    hours = forms.TypedChoiceField(
        choices=SUSPENSION_HOURS.items(), coerce=int, initial=24, required=False
    )
    reason = forms.CharField(
        max_length=MAX_REASON_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        error_messages={"required": "Give a reason."},
    )
    shown_at = forms.DateTimeField(required=False)
    shown_name = forms.CharField(required=False)
    shown_words = forms.CharField(required=False)


def review(model_admin: admin.ModelAdmin[Any], request: HttpRequest, pk: str) -> HttpResponse:
    if not model_admin.has_view_permission(request):
        raise PermissionDenied
    shown_at = timezone.now()
    thing = model_admin.get_object(request, unquote(pk)) if pk.isprintable() else None
    if thing is None:
        raise Http404("There is no such thing to review.")
    context = {**model_admin.admin_site.each_context(request), "opts": model_admin.opts}
    if isinstance(thing, Race) and not (thing.host_id or racers(thing).exists()):
        return TemplateResponse(request, PAGE, context | {"title": str(thing), "race": thing})
    if isinstance(thing, Terms) and not thing.organiser_id:
        return TemplateResponse(request, PAGE, context | {"title": str(thing), "named": thing})
    moderator, target = cast("User", request.user), Target.of(thing)
    asked_case = thing if isinstance(thing, Case) else None
    waiting = asked_case if asked_case and not asked_case.closed_at else target.waiting_case()
    case = asked_case or waiting
    refusal = why_not(moderator, target.player)

    form = DecisionForm(request.POST if request.method == "POST" else None)
    if form.is_bound and refusal:
        raise PermissionDenied
    if form.is_valid() and _decided(request, form, target, case):
        return redirect(case or request.path)

    evidence = Evidence(moderator, target, case)
    actions = [] if refusal else applicable_actions(target)
    conflicts = conflicts_of_interest(moderator, target) if actions else {}
    reasons = {conflicts[action] for action in actions if action in conflicts}
    context |= {
        "title": evidence.title,
        "evidence": evidence,
        "form": form,
        "shown_at": shown_at,
        "shown_words": _words(target),
        "refusal": refusal,
        "conflicts": sorted(reasons - set(map(str, form.non_field_errors()))),
        "choices": _choices([each for each in actions if each not in conflicts], target, waiting),
    }
    return TemplateResponse(request, PAGE, context)


def _decided(request: HttpRequest, form: DecisionForm, target: Target, case: Case | None) -> bool:
    asked, name, words = form.cleaned_data, target.player.name, _words(target)
    try:
        if asked["action"] == Action.RENAME and asked["shown_name"] not in ("", name):
            raise ConflictError("outdated", f"They are called {name} now. Look again, then decide.")
        if asked["action"] == Action.RESET_WORDS and asked["shown_words"] not in ("", words):
            raise ConflictError("outdated", "Its words have changed. Look again, then decide.")
        decision = decide(
            moderator=cast("User", request.user),
            target=target,
            action=Action(asked["action"]),
            reason=asked["reason"],
            length=timedelta(hours=asked["hours"] or 0),
            case=case,
            shown_at=asked["shown_at"],
        )
    except RefusedError as refusal:
        form.add_error(None, refusal.detail)
        return False
    done = f"Done and logged: {decision.get_action_display().lower()}."
    left = _waiting_categories(case=target.waiting_case())
    messages.success(request, f"{done} Still waiting: {_count(left)}." if left else done)
    return True


def _words(target: Target) -> str:
    """A digest, because a form would change the description's line ends."""
    named = target.named
    return sha256(f"{named.name}\n{named.description}".encode()).hexdigest() if named else ""


def _choices(actions: list[Action], target: Target, case: Case | None) -> list[dict[str, Any]]:
    waiting = _waiting_categories(case=case) if case else []
    return [
        {
            "action": action,
            "effect": PROCEDURES[action].effect,
            "reports": _effect_on_reports(action, target, waiting),
            "about": target.player.name if action in ON_THE_PLAYER else "",
        }
        for action in actions
    ]


def _effect_on_reports(action: Action, target: Target, waiting: list[str]) -> str:
    if action == Action.VOID_HELD:
        theirs = _waiting_categories(case__in=held_cases(target.player))
        return f"Closes their cases, with {_count(theirs)}." if theirs else "Closes their cases."
    closed = [category for category in waiting if category in PROCEDURES[action].closes]
    left = [category for category in waiting if category not in closed]
    sentences = ((closed, "Closes {}."), (left, "Leaves {} waiting."))
    return " ".join(words.format(_count(reports)) for reports, words in sentences if reports)


def _waiting_categories(**lookup: Any) -> list[str]:
    """One for each report."""
    return list(Report.objects.filter(closed_at=None, **lookup).values_list("category", flat=True))


def _count(categories: list[str]) -> str:
    """As in "3 reports (abuse ×2, spam)"."""
    counts = Counter(categories).most_common()
    kinds = ", ".join(f"{kind} ×{count}" if count > 1 else kind for kind, count in counts)
    return f"{len(categories)} report{pluralize(len(categories))} ({kinds})"
