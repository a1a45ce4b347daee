from django.core.handlers.asgi import ASGIHandler

from freecell_site.routing import site_application

application = site_application(ASGIHandler())
