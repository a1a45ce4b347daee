from tests.support.players import client_for


def call(player, method, club, path="", **body):
    return getattr(client_for(player), method)(f"/api/v1/clubs/{club.slug}/{path}", body)


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def roles(club):
    return {each.player.username: each.role for each in club.members()}


def add(club, *players, role="member"):
    for player in players:
        club.memberships.create(player=player, role=role)


def set_joining(club, joining):
    club.joining = joining
    club.save()
