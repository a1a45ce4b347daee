"""Reports, fair-play flags, sanctions and their log."""
