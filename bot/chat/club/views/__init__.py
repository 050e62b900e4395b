"""The club's screens, each a pure function of what it shows."""
