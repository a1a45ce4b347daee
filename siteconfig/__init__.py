"""What the operator sets in the admin: the site's name and pages, and who may come in."""
