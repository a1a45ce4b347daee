"""Settings with Django's own ASGI handler, to show what `freecell_site.handler` saves.

RIG_SETTINGS=benchmarks.stock_handler python -m benchmarks.load cost --by REST --commands 5
"""

from freecell_site.settings import *  # noqa: F403
from freecell_site.settings import MIDDLEWARE

ASGI_APPLICATION = "benchmarks.stock_handler.asgi.application"
MIDDLEWARE[MIDDLEWARE.index("freecell_site.handler.static_files")] = (
    "servestatic.middleware.ServeStaticMiddleware"
)
