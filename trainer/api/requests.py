"""From a request to a call's fields, the same for every host."""

import json
import re
from collections.abc import Mapping

from solver.game.errors import InputError
from trainer.api.calls import Call
from trainer.api.context import Json


def route_pattern(call: Call, named: bool = True) -> str:
    """A regular expression. Only without names is it also JavaScript's."""
    return re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)" if named else "[^/]+", call.route.replace(".", r"\."))


def fields_of(call: Call, body: bytes, query: Mapping[str, str], in_route: Mapping[str, str]) -> Json:
    in_address = {name: value for name, value in query.items() if name in call.query}
    return {**({"content": body} if call.is_upload else _parse(body)), **in_address, **in_route}


def _parse(body: bytes) -> Json:
    try:
        fields = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("Check the request: it should be a JSON object.")
    return fields
