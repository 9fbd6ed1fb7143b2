"""Someone writing a client trusts the tables in the protocol page."""

import re
from pathlib import Path
from typing import get_args

from shared.protocol.delta import NUMBERS
from shared.protocol.messages import ClientMessage, ServerMessage

PAGE = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (\d+) \| `(\w+)` \|(.*?)\|", PAGE, re.MULTILINE)


def test_the_page_lists_every_message_and_field_in_order():
    messages = [
        (str(kind.__struct_config__.tag), kind.__name__, list(kind.__struct_fields__))
        for kind in (*get_args(ClientMessage), *get_args(ServerMessage))
    ]
    numbers = [(str(place), name, []) for place, name in enumerate(NUMBERS)]
    listed = [(tag, name, re.findall(r"`(\w+)`", fields)) for tag, name, fields in ROWS]
    assert listed == messages + numbers
