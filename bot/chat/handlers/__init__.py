"""What each button and command does. Each module lists its buttons in `ROUTES`."""
