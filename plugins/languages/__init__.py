"""The language packs, one to a file. Each is the general pack, or another, with what differs."""
