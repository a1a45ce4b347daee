"""The account pages, used in this process as a browser would use them."""

import re

from allauth.account.models import EmailAddress
from django.test import Client

from tests.support.players import PASSWORD

NEW_PASSWORD = "a column kept empty"


def signed_in(name="alice", password=PASSWORD, **headers):
    client = Client(headers=headers)
    client.post("/accounts/login/", {"login": name, "password": password})
    return client


def reauthenticated(name="alice"):
    client = signed_in(name)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def who(client):
    return client.get("/api/v1/me/").json()["username"]


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


def give_address(user, email="alice@example.org", verified=True):
    address = EmailAddress.objects.create(user=user, email=email, verified=verified)
    address.set_as_primary()
    return email


def guest_with_a_game():
    client = Client()
    game = client.post("/api/v1/games/", {"deal": 1}, content_type="application/json")
    return client, game.json()["id"]
