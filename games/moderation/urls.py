from django.urls import path

from games.moderation import pages as page_views
from games.moderation.api import reports

pages = [
    path("fair-play/", page_views.fair_play, name="fair-play"),
    path("notices/", page_views.notices, name="notices"),
]
api = [path("reports/", reports)]
