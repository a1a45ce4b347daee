from django.urls import path

from games.clubs import api as api_views
from games.clubs import pages as page_views

pages = [
    path("clubs/", page_views.clubs, name="clubs"),
    path("clubs/<slug:slug>/", page_views.club, name="club"),
    path("clubs/<slug:slug>/join/<token:invitation>/", page_views.invitation, name="club-join"),
    path("clubs/<slug:slug>/settings/", page_views.settings, name="club-settings"),
    *(
        path(f"clubs/<slug:slug>/{tab}/", page_views.people, {"tab": tab}, name=f"club-{tab}")
        for tab in ("members", "requests", "removed")
    ),
]

api = [
    path("clubs/", api_views.clubs),
    path("clubs/<slug:slug>/", api_views.club),
    path("clubs/<slug:slug>/join/", api_views.join),
    path("clubs/<slug:slug>/leave/", api_views.leave),
    path("clubs/<slug:slug>/close/", api_views.close),
    path("clubs/<slug:slug>/invitation/", api_views.invitation),
    path("clubs/<slug:slug>/members/", api_views.member_list),
    path("clubs/<slug:slug>/members/<str:name>/", api_views.member),
    path("clubs/<slug:slug>/requests/", api_views.request_list),
    path("clubs/<slug:slug>/requests/<str:name>/", api_views.join_request),
    path("clubs/<slug:slug>/removals/", api_views.removal_list),
    path("clubs/<slug:slug>/removals/<str:name>/", api_views.removal),
]
