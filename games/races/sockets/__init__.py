"""The race socket, and the room that keeps all sockets of a race up to date."""
