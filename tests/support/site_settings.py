"""The site as an operator has set it."""

import io

from PIL import Image

from siteconfig.current import refresh_the_site
from siteconfig.models import Site

FORM = "/admin/siteconfig/site/1/change/"


def set_site(**fields):
    Site.objects.update_or_create(pk=1, defaults=fields)[0].save()
    refresh_the_site()


def picture(size=(600, 300), kind="PNG", **options):
    Image.new("RGB", size, "tomato").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()
