"""How much one call may ask for, and how often it reports."""

MAX_SAMPLES = 200_000
MAX_GRID_SAMPLES = 20_000  # for each cell
MAX_REVIEW_SAMPLES = 20_000  # for each decision
MAX_REVIEW_HANDS = 200  # in each file
MAX_REVIEW_FILES = 500
MAX_SAVED_MISTAKES = 200
MAX_EVENING_HANDS = 100
MAX_ACTIONS = 40
MAX_CODE = 160  # characters that tell one card, such as '9H or TH or QH'
MAX_LINE = 400  # characters of house rules, of a table's styles, or of what is supposed
REPORT_EVERY = 0.15  # seconds: any faster and the bars only flicker
