"""The page on which a case, or any player, game, message or race, is looked at and decided."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from accounts.models import User
from common.errors import RefusedError
from games.moderation.actions import ON_THE_PLAYER, PROCEDURES
from games.moderation.admin.evidence import Evidence
from games.moderation.models import Action, Case
from games.moderation.models.log import MAX_REASON_LENGTH
from games.moderation.services.deciding import decide, open_actions, why_not
from games.moderation.targets import Target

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


def review(model_admin: admin.ModelAdmin[Any], request: HttpRequest, pk: str) -> HttpResponse:
    if not model_admin.has_view_permission(request):
        raise PermissionDenied
    thing = model_admin.get_object(request, unquote(pk)) if pk.isprintable() else None
    if thing is None:
        raise Http404("There is no such thing to review.")
    moderator, target = cast("User", request.user), Target.of(thing)
    case = thing if isinstance(thing, Case) else target.waiting_case()
    refusal = why_not(moderator, target.player)

    form = DecisionForm(request.POST if request.method == "POST" else None)
    if form.is_bound and refusal:
        raise PermissionDenied
    if form.is_valid() and _decided(request, form, target, case):
        return redirect(case or request.path)

    evidence = Evidence(moderator, target, case)
    context = {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "title": evidence.title,
        "evidence": evidence,
        "form": form,
        "refusal": refusal,
        "choices": _choices(moderator, target),
    }
    return TemplateResponse(request, "admin/review/page.html", context)


def _decided(request: HttpRequest, form: DecisionForm, target: Target, case: Case | None) -> bool:
    try:
        decision = decide(
            moderator=cast("User", request.user),
            target=target,
            action=Action(form.cleaned_data["action"]),
            reason=form.cleaned_data["reason"],
            length=timedelta(hours=form.cleaned_data["hours"] or 0),
            case=case,
        )
    except RefusedError as refusal:
        form.add_error(None, refusal.detail)
        return False
    messages.success(request, f"Done and logged: {decision.get_action_display().lower()}.")
    return True


def _choices(moderator: User, target: Target) -> list[dict[str, Any]]:
    return [
        {
            "action": action,
            "effect": PROCEDURES[action].effect,
            "about": target.player.name if action in ON_THE_PLAYER else "",
        }
        for action in open_actions(moderator, target)
    ]
