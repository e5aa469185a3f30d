import json

import pytest

from trainer.api.context import Context
from trainer.storage import Progress


@pytest.fixture
def context(engine):
    return Context(Progress(), engine)


@pytest.fixture
def ask(context):
    """Makes a call, runs it if it is a job, and gives the reply as a page would get it."""

    def ask(call, **fields):
        reply = call(context, fields)
        return json.loads(json.dumps(reply(lambda _: None) if callable(reply) else reply))

    return ask
