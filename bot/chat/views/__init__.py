"""Pure functions from what one viewer may know to a screen."""
