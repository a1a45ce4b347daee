"""Everything that changes a race."""
