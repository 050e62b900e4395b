"""Turns what Discord answers into advice."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot import envfile
from bot.config import ENV_FILE, Settings, SettingsError

PORTAL = "https://discord.com/developers/applications"
REJECTED = (
    f"Discord rejected DISCORD_TOKEN. At {PORTAL} open your application, "
    "press Reset Token on its Bot page, and give the new one to `hearts-bot setup`."
)
_GATEWAY_REFUSALS = {
    4004: REJECTED,
    4010: "Discord refused these shards. Check HEARTS_SHARD_COUNT and HEARTS_SHARD_IDS.",
    4011: "The bot is in too many servers. Set HEARTS_SHARD_COUNT to one shard for each 1,000.",
}


class Outage(Exception):
    """Discord cannot be used just now. The message is one line."""


def no_token_advice() -> str:
    """Where the token seems to have been put instead, or else how to get one."""
    if misplaced := envfile.lookalikes(ENV_FILE, "DISCORD_TOKEN"):
        names = " and ".join(repr(path.name) for path in misplaced)
        remedy = "Move the line there" if ENV_FILE.exists() else f"Rename it to {ENV_FILE}"
        return f"DISCORD_TOKEN is in {names}, but only {ENV_FILE.absolute()} is read. {remedy}."
    return (
        f"DISCORD_TOKEN is not set. Run `hearts-bot setup`, which takes you through {PORTAL} "
        "to get one."
    )


def require_token(settings: Settings) -> str:
    """The token, or a `SettingsError` that says how to get one."""
    if settings.discord_token is None:
        raise SettingsError(no_token_advice())
    return settings.discord_token.get_secret_value()


@contextmanager
def discord_explained() -> Iterator[None]:
    """Raise `SettingsError` for what the operator must mend, and `Outage` for what may pass."""
    import aiohttp
    import discord

    try:
        yield
    except discord.LoginFailure:
        raise SettingsError(REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code in _GATEWAY_REFUSALS:
            raise SettingsError(_GATEWAY_REFUSALS[error.code]) from None
        raise Outage(f"Discord closed the connection with code {error.code}. Try again.") from None
    except discord.HTTPException as error:
        if error.status == 401:
            raise SettingsError(REJECTED) from None
        if error.code == 50001:
            raise SettingsError(
                "Discord refused access. If HEARTS_DEV_GUILD is set, invite the bot to that server."
            ) from None
        detail = " ".join(error.text.split())[:200] if error.code else error.response.reason
        raise Outage(f"Discord answered {error.status} ({detail}). Try again later.") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError) as error:
        # A response error would quote its URL, which can hold a token.
        cause = error if isinstance(error, aiohttp.ClientConnectorError) else type(error).__name__
        raise Outage(f"Cannot reach Discord ({cause}). Check the network and try again.") from None
