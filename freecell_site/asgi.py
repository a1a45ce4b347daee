import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "freecell_site.settings")
http_application = get_asgi_application()

# Consumers import models, which Django has to be set up for.
from freecell_site.routing import site_application  # noqa: E402

application = site_application(http_application)
