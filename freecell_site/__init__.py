"""The Django project: it only puts the apps together."""
