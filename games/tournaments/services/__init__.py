"""What writes to tournaments. Each takes the tournament's lock, from `locking`."""
