"""Links to the site, as chat programs, search engines and home screens meet them."""
