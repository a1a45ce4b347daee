import os

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup(set_prefix=False)
for language in settings.TRANSLATIONS.values():
    language.compile(settings.LOCALE_PATHS[0])

# Consumers import models, which Django has to be set up for.
from freecell_site.handler import SiteHandler  # noqa: E402
from freecell_site.routing import site_application  # noqa: E402

application = site_application(SiteHandler())
