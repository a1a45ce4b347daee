import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
django.setup(set_prefix=False)

# Consumers import models, which Django has to be set up for.
from freecell_site.handler import SiteHandler  # noqa: E402
from freecell_site.routing import site_application  # noqa: E402

application = site_application(SiteHandler())
