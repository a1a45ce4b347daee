from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from accounts import urls as accounts
from accounts.signing_in import SIGN_INS, LimitedAdminLoginForm, limited_by_address
from freecell_site import health, monitoring, offline, privacy, views
from freecell_site.links import urls as links
from frontend.views import ScriptCatalogue
from games.analysis import urls as analysis
from games.clubs import urls as clubs
from games.leaderboards import urls as leaderboards
from games.learning import urls as learning
from games.moderation import urls as moderation
from games.races import urls as races
from games.records import urls as records
from games.tournaments import urls as tournaments
from siteconfig import urls as siteconfig

APPS = (moderation, leaderboards, tournaments, races, clubs, learning, analysis, records, accounts)

admin.site.login_form = LimitedAdminLoginForm

# Swagger UI styles its elements inline.
api_docs = csp_update({"style-src": ["'self'", UNSAFE_INLINE]})(
    SpectacularSwaggerSplitView.as_view(url_name="api-schema")
)

urlpatterns = [
    re_path("\0", views.nowhere),  # PostgreSQL cannot even look such a name up.
    path("", views.home, name="home"),
    path("whats-on/", views.whats_on, name="whats-on"),
    path(
        "how-to-play/", TemplateView.as_view(template_name="how_to_play.html"), name="how-to-play"
    ),
    path("privacy/", privacy.page, name="privacy"),
    *siteconfig.pages,
    path("learn/", TemplateView.as_view(template_name="learn/page.html"), name="learn"),
    path("catalogues/<str:language>/<path:entry>", ScriptCatalogue.as_view(), name="catalogue"),
    path("healthz", health.live),
    path("readyz", health.ready),
    path("metrics", monitoring.metrics),
    *links.pages,
    *offline.pages,
    *(page for app in APPS for page in app.pages),
    path("admin/login/", limited_by_address(admin.site.login, SIGN_INS)),
    path("admin/", admin.site.urls),
    path("api/v1/", include([route for app in APPS for route in app.api])),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("api/v1/docs/", api_docs, name="api-docs"),
]

handler400 = "freecell_site.errors.bad_request"
handler403 = "freecell_site.errors.forbidden"
handler404 = "freecell_site.errors.not_found"
handler500 = "freecell_site.errors.server_error"
