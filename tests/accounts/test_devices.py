import json
from importlib import import_module

from allauth.usersessions.models import UserSession
from django.apps import apps
from django.test import Client

from accounts import devices
from tests.support.accounts import NEW_PASSWORD, signed_in, who
from tests.support.players import PASSWORD, client_for, make_user
from tests.support.races import Remote

IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1"
)


def listed(client):
    return client.get("/accounts/devices/").context["devices"]


def sign_out(client, device):
    client.post(f"/accounts/devices/{device.session.pk}/sign-out/")


def test_a_device_is_listed_and_signed_out_by_its_member_only(alice, bob):
    laptop, phone = signed_in(), signed_in(user_agent=IPHONE)
    this, other = listed(laptop)
    assert (this.is_this_one, other.name) == (True, "Mobile Safari on iOS")
    sign_out(signed_in("bob"), other)
    assert who(phone) == "alice"
    sign_out(laptop, other)
    assert (who(laptop), who(phone), len(listed(laptop))) == ("alice", None, 1)


def test_the_list_follows_every_way_in_and_out(db):
    make_user("alice", is_staff=True)
    here, leaving, desk = signed_in(), signed_in(), Client()
    desk.post("/admin/login/", {"username": "alice", "password": PASSWORD})
    assert len(listed(here)) == 3
    leaving.post("/accounts/logout/")
    devices.forget_signed_out_devices()
    assert UserSession.objects.count() == 2
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    here.post("/accounts/password/change/", form)
    assert len(listed(here)) == len(json.loads(here.get("/accounts/data/").getvalue())["devices"])
    assert UserSession.objects.count() == 1
    here.post("/accounts/delete/", {"password": NEW_PASSWORD})
    assert UserSession.objects.count() == 0


def test_the_longest_unseen_device_makes_room(alice, monkeypatch):
    monkeypatch.setattr(devices, "MAX_DEVICES", 2)
    assert list(map(who, [signed_in(), signed_in(), signed_in()])) == [None, "alice", "alice"]


def test_a_session_from_before_the_list_is_on_it_and_can_be_cut_off(server, alice):
    earlier = Remote(server, alice)
    client_for().post("/api/v1/games/", {"deal": 1})
    migration = import_module("accounts.migrations.0003_earlier_addresses_and_devices")
    migration.list_the_sessions(apps, None)
    here = signed_in()
    assert [device.address for device in listed(here)] == ["127.0.0.1", None]
    with earlier.socket("/ws/me/") as socket:
        socket.expect("hello")
        assert listed(here)[1].address == "127.0.0.1"
        sign_out(here, listed(here)[1])
        assert socket.close_code() == 4401
    assert earlier.http.get("/api/v1/me/").json()["username"] is None
