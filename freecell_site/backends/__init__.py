"""Django's database, cache and password backends, adapted to a site that must stay up."""
