"""Times in words, as ISO 8601 dates."""
