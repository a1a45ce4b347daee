"""The daily deal: a competition that is open to all, with one attempt each."""
