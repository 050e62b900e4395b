from contextlib import contextmanager

import pytest

from bot.tables import Refusal


@contextmanager
def refused(code, kind=Refusal, **values):
    """Expects a refusal with this code, and at least these values."""
    with pytest.raises(kind) as caught:
        yield
    assert caught.value.code is code
    assert {name: caught.value.values[name] for name in values} == values
