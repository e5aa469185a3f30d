"""How much one request may ask of the server."""

from solver.notation.text import MAX_BYTES

UPLOAD_ROUTE = "/api/review"
MAX_UPLOAD_BYTES = MAX_BYTES
MAX_REQUEST_BYTES = 100_000  # on every other route
MAX_SAMPLES = 200_000
MAX_REVIEW_SAMPLES = 20_000  # for each decision
MAX_REVIEW_HANDS = 200
MAX_SAVED_MISTAKES = 200

# More than these wait their turn.
ANALYSES_AT_ONCE = 4
REVIEWS_AT_ONCE = 2
