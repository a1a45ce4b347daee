"""Fetch a running site's main pages and every static file that they name. Usage: visit.py URL"""

import re
import sys
from urllib.request import ProxyHandler, build_opener

PAGES = (
    *("/", "/play/617/", "/races/", "/leaderboards/", "/how-to-play/", "/analysis/"),
    *("/accounts/signup/", "/admin/", "/api/v1/docs/", "/api/v1/deals/617/", "/readyz"),
)


def main(site: str) -> None:
    fetch = build_opener(ProxyHandler({})).open
    pages = "".join(fetch(site + page).read().decode() for page in PAGES)
    files = set(re.findall(r'"(/static/[^"#]+)', pages))
    if not any(re.search(r"\.[0-9a-f]{12}\.js$", file) for file in files):
        sys.exit("The pages name no collected script.")
    for file in files:
        fetch(site + file).read()
    print(f"{len(PAGES)} pages and {len(files)} static files answered.")


if __name__ == "__main__":
    main(sys.argv[1])
