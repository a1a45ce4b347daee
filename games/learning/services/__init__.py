"""Everything that writes puzzles, attempts and rushes."""
