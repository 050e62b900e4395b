"""Discord: commands, the click router, views and delivery."""
