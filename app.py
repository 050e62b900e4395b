"""`hearts-bot run`, for hosting panels that start one Python file."""

import sys

from bot import ai
from bot.cli.logs import configure_logging

if __name__ == "__main__":
    # A panel's server is small, so the compile gets its memory before the bot is loaded.
    configure_logging("INFO")
    ai.can_search()

    from bot.cli.main import main

    main(sys.argv[1:] or ["run"])
