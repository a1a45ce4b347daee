"""The only ways in which cases, sanctions and the log change."""
