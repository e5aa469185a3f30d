"""How much one request may send, and how much runs at once."""

import re

from solver.notation.text import MAX_BYTES
from trainer.backup import transfer

MAX_UPLOAD_BYTES = {
    re.compile(r"/api/(review|reviews/[^/]+/files)"): MAX_BYTES,
    re.compile(r"/api/(saved|progress/import)"): transfer.MAX_BYTES,
}
MAX_REQUEST_BYTES = 100_000  # on every other route

# More than these wait their turn.
ANALYSES_AT_ONCE = 4
REVIEWS_AT_ONCE = 2
