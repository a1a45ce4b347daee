// A classic script, so that it runs before the first paint.
