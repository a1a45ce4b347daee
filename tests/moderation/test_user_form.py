"""A superuser's form changes what they changed in it, however long it has been open."""

from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from accounts.models import User
from accounts.services import delete_account
from games.moderation.models import Decision
from tests.moderation.support import act, browser_of, form_on
from tests.support.players import PASSWORD, make_user


class OpenForm:
    def __init__(self, editor, user):
        self.client, self.user = browser_of(editor), user
        self.path = f"/admin/accounts/user/{user.pk}/change/"
        self.fields = form_on(self.client, self.path)

    def save(self, **changes):
        answer = self.client.post(self.path, self.fields | changes, follow=True)
        self.user.refresh_from_db()
        return answer


def logged():
    return [decision.action for decision in Decision.objects.order_by("pk")]


def test_an_old_form_lifts_no_ban_and_repeats_none(alice, moderator, root):
    before_the_ban = OpenForm(root, alice)
    act(moderator, "ban", alice)
    before_the_ban.save(email="alice@example.org")
    assert (alice.is_active, alice.email) == (False, "alice@example.org")

    during_the_ban = OpenForm(root, alice)
    act(moderator, "reinstate", alice)
    during_the_ban.save()
    assert alice.is_active
    assert logged() == ["ban", "reinstate"]


def test_an_old_form_brings_back_no_name_address_or_right(moderator, root):
    User.objects.filter(pk=moderator.pk).update(is_superuser=True, email="old@example.org")
    old, helpers = OpenForm(root, moderator), Group.objects.create(name="Helpers")
    OpenForm(root, moderator).save(username="jane", email="", is_superuser=[], groups=[])

    old.save(groups=[*old.fields["groups"], helpers.pk])
    assert (moderator.username, moderator.email, moderator.is_superuser) == ("jane", "", False)
    assert list(moderator.groups.all()) == [helpers]


def test_an_old_form_takes_away_no_right_given_since(alice, root):
    old = OpenForm(root, alice)
    OpenForm(root, alice).save(groups=[Group.objects.get().pk], is_superuser="on")
    old.save()
    assert (alice.is_staff, alice.is_superuser, alice.groups.count()) == (True, True, 1)


def test_two_changes_of_one_field_are_put_to_the_second_editor(alice, root):
    old = OpenForm(root, alice)
    OpenForm(root, alice).save(username="alicia")

    answer = old.save(username="ally")
    assert "It has become “alicia” meanwhile" in answer.text
    assert alice.username == "alicia"
    old.save(username="ally", shown=answer.context["adminform"].form["shown"].value())
    assert alice.username == "ally"


def test_an_old_form_gives_a_deleted_account_nothing_back(alice, root):
    old = OpenForm(root, alice)
    delete_account(user=alice)
    old.save()
    assert "Nothing was saved" in old.save(email="alice@example.org").text
    assert (alice.is_active, alice.email, alice.name) == (False, "", "Deleted player")
    assert alice.username.startswith("Deleted-")


@pytest.mark.parametrize("shown", ["{", "[]", "{}", "7", "null", "[" * 5000])
def test_a_damaged_form_is_refused(alice, root, shown):
    assert OpenForm(root, alice).save(shown=shown, is_active=[]).status_code == 400
    assert alice.is_active


def test_a_new_address_replaces_the_one_that_resets_the_password(alice, root, client, mailoutbox):
    make_user("carol", email="carol@example.org")
    EmailAddress.objects.create(user=alice, email="old@example.org", primary=True, verified=True)
    assert "Another account has" in OpenForm(root, alice).save(email="Carol@example.org").text

    OpenForm(root, alice).save(email="New@example.org")
    for email in ("old@example.org", "new@example.org"):
        client.post("/accounts/password/reset/", {"email": email})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


@pytest.mark.parametrize("by_the_player", [True, False])
def test_a_ban_made_while_a_password_is_hashed_stands(alice, root, monkeypatch, by_the_player):
    client, hash_it = browser_of(alice if by_the_player else root), User.set_password

    def hash_it_slowly(user, password):
        User.objects.filter(pk=user.pk).update(is_active=False)
        hash_it(user, password)

    monkeypatch.setattr(User, "set_password", hash_it_slowly)
    admins, own = f"/admin/accounts/user/{alice.pk}/password/", "/accounts/password/change/"
    form = {"oldpassword": PASSWORD, "password1": "eight columns", "password2": "eight columns"}
    client.post(own if by_the_player else admins, form)
    alice.refresh_from_db()
    assert (alice.check_password("eight columns"), alice.is_active) == (True, False)


def test_a_former_moderator_is_a_player_like_any_other(alice, moderator, root):
    OpenForm(root, alice).save(groups=[Group.objects.get().pk])
    OpenForm(root, moderator).save(groups=[])

    assert Decision.objects.first().detail == "from staff, Moderators to none"
    assert browser_of(moderator).get("/admin/").status_code == 302
    assert act(alice, "mute", moderator).player.is_muted


def test_no_other_way_leaves_staff_without_rights(moderator, root):
    guest, group = make_user("Guest-1", is_guest=True), Group.objects.get()
    assert "A guest cannot have rights" in OpenForm(root, guest).save(groups=[group.pk]).text
    assert "Only another superuser" in OpenForm(root, root).save(is_superuser=[]).text

    browser_of(root).post(f"/admin/auth/group/{group.pk}/delete/", {"post": "yes"})
    in_bulk = {"action": "delete_selected", "_selected_action": group.pk, "post": "yes"}
    browser_of(root).post("/admin/auth/group/", in_bulk)
    assert moderator.groups.exists()


def test_moderators_who_were_unticked_earlier_stop_being_staff(moderator, root):
    make_user("former", is_staff=True)
    make_user("clerk", is_staff=True).user_permissions.add(Permission.objects.first())
    migration = import_module("games.moderation.migrations.0005_closed_reports_and_former_staff")
    migration.end_staff_without_rights(apps, None)
    staff = User.objects.filter(is_staff=True).values_list("username", flat=True)
    assert set(staff) == {"marple", "root", "clerk"}


def test_a_superusers_browser_gives_away_no_account_without_their_password(alice, root):
    own, hers = OpenForm(root, root), OpenForm(root, alice)
    desk, setting = own.client, f"/admin/accounts/user/{root.pk}/password/"
    form = {"username": "mole", "password1": "eight columns", "password2": "eight columns"}
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        for path in (setting, "/admin/accounts/user/add/"):
            assert desk.post(path, form).url.startswith("/accounts/reauthenticate/")
        assert desk.get("/admin/password_change/").url == "/accounts/password/change/"
        assert "Confirm that it is you</a>" in own.save(email="mole@example.org").text
        hers.save(is_superuser="on")
        assert (root.email, root.check_password(PASSWORD), alice.is_superuser) == ("", True, False)

        desk.post("/accounts/reauthenticate/", {"password": PASSWORD})
        own.save(email="root@example.org")
        desk.post(setting, form)
        root.refresh_from_db()
        assert (root.email, root.check_password("eight columns")) == ("root@example.org", True)
        assert root.usersession_set.filter(session_key=desk.session.session_key).exists()
