from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from django.views.i18n import JavaScriptCatalog

from frontend import modules

A_YEAR_S = 365 * 24 * 3600


@method_decorator(gzip_page, "dispatch")
class ScriptCatalogue(JavaScriptCatalog):
    """Only what one page's script can say, since the whole would weigh as much as the table."""

    domain = "django"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        language, entry = kwargs["language"], kwargs["entry"]
        is_a_module = settings.STATIC_URL + entry in modules.hashed_urls()
        if language not in settings.TRANSLATIONS or not is_a_module:
            raise Http404
        with translation.override(language):
            response = super().get(request)
        if request.get_full_path() == modules.catalogue_url(entry, language):
            patch_cache_control(response, public=True, max_age=A_YEAR_S, immutable=True)
        return response

    def get_catalog(self) -> dict[str, str | list[str]]:
        whole = super().get_catalog()
        return {key: whole[key] for key in modules.messages(self.kwargs["entry"]) if key in whole}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {"formats": {}}  # Scripts use Intl.
