import logging

import pytest

from bot.cli.logs import MaskingFormatter


@pytest.mark.parametrize(
    "text",
    [
        "rejected my-secret",
        "429 on PATCH /api/v10/webhooks/12/aW50secret/messages/@original",
        "429 on POST /api/v10/interactions/12/aW50secret/callback?with_response=1",
        f"another bot's {'a' * 24}.secret.{'b' * 38}",
    ],
)
def test_tokens_are_masked_in_messages_and_tracebacks(text):
    failure = (ValueError, ValueError(text), None)
    record = logging.makeLogRecord({"msg": "%s", "args": (text,), "exc_info": failure})
    line = MaskingFormatter("my-secret").format(record)
    assert "secret" not in line
    assert line.count("***") == 2
