"""What the apps above accounts may listen for. Each is sent inside the transaction."""

from django.dispatch import Signal

name_proposed = Signal()
"""`name`: a username or nickname about to be taken. Raise ValidationError to refuse it."""

guest_signed_in = Signal()
"""`guest`, `user`: a guest has signed in to an existing account. Move the guest's rows over."""

data_requested = Signal()
"""`user`: return a dict of JSON sections for the player's "download my data"."""

account_deleted = Signal()
"""`user`: the row stays, anonymous and inactive. Remove whatever else is personal."""
