"""FreeCell itself: the rules, and the apps built on them."""
