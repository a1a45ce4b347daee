"""Users, guests, friends and rate limits."""
