"""Django's backends, adapted to a site that must stay up."""
