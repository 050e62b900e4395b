"""Logging that never shows a token."""

import logging
import re

_SECRETS = re.compile(
    r"(?<=/interactions/)\d+/[^/\s?]+"  # discord.py logs these URLs when it is rate limited
    r"|(?<=/webhooks/)\d+/[^/\s?]+"
    r"|[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}"  # the shape of a bot's token
)


class MaskingFormatter(logging.Formatter):
    """Hides secrets in the whole record, its traceback included."""

    def __init__(self, token: str | None = None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRETS.sub("***", super().format(record))
        return text.replace(self._token, "***") if self._token else text


def configure_logging(level: str, token: str | None = None) -> None:
    """Log to standard error. DEBUG is for the bot alone: libraries would print whole payloads."""
    handler = logging.StreamHandler()
    handler.setFormatter(MaskingFormatter(token))
    number = logging.getLevelNamesMapping()[level]
    logging.basicConfig(handlers=[handler], level=max(number, logging.WARNING), force=True)
    logging.getLogger("bot").setLevel(number)
    for name in ("discord.gateway", "discord.shard"):  # connections made and resumed
        logging.getLogger(name).setLevel(max(number, logging.INFO))
    logging.getLogger("discord.client").addFilter(_is_not_about_voice)


def _is_not_about_voice(record: logging.LogRecord) -> bool:
    """discord.py warns at every start that libraries for voice chat are missing."""
    return "voice will NOT be supported" not in str(record.msg)
