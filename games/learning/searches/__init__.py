"""What makes a position a puzzle, and how to find one. Nothing here knows Django."""
