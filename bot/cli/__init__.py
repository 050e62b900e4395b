"""The `hearts-bot` command. Heavy imports wait until a command needs them."""
