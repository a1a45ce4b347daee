"""A whole site in one file, the same from SQLite and PostgreSQL and restorable into either.

It is gzipped JSON, a value a line: a heading that names the migrations in force, then each
table's name and columns followed by its rows, then a count of them all. Because it says which
migrations shaped it, any later release can rebuild those tables, fill them and migrate on.
`dumpdata` could not: it needs today's models, and it rounds times to the millisecond.
"""

from freecell_site.backups.format import BackupError, Summary
from freecell_site.backups.reading import restore
from freecell_site.backups.writing import back_up

__all__ = ["BackupError", "Summary", "back_up", "restore"]
