"""Templates, styles, card art and ES modules."""
