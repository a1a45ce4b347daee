"""Django's session, cache and password backends, adapted to a site that must stay up."""
