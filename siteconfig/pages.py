from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from siteconfig.current import current_site, refresh_the_site
from siteconfig.models import Page


@require_safe
def written(request: HttpRequest, slug: Page.Slug) -> HttpResponse:
    title, missing = {
        Page.Slug.TERMS: (_("Terms"), _("This site has no terms page.")),
        Page.Slug.IMPRINT: (_("Imprint"), _("This site has no imprint page.")),
    }[slug]
    if not (text := current_site().pages.get(slug)):
        raise Http404(missing)
    return render(request, "site/written.html", {"title": title, "text": text})


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    version = request.GET.get("v")
    if version != current_site().logo_version:
        refresh_the_site()  # The page may be from a process that knew of a new logo first.
    if not (site := current_site()).logo:
        raise Http404(_("This site has no logo of its own."))
    kept = "public, max-age=31536000, immutable" if version == site.logo_version else "no-cache"
    return HttpResponse(bytes(site.logo), content_type="image/png", headers={"Cache-Control": kept})
