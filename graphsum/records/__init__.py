"""Records from corpus files."""
