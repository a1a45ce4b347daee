"""What a game announces. Each carries `game`; records never learn who listens."""

from django.dispatch import Signal

game_dealing = Signal()
"""Inside the transaction, before the row is saved: a receiver may still mark it."""

game_progressed = Signal()
"""After the commit of a batch of commands, the winning one included."""

game_ended = Signal()
"""After the commit that won or abandoned the game. Sent once."""
