from django.urls import include, path

from accounts.api import me
from accounts.preferences import preferences

pages = [
    path("accounts/", include("allauth.urls")),
]

api = [
    path("me/", me.me),
    path("me/preferences/", preferences),
]
