"""Hearts for Discord."""
