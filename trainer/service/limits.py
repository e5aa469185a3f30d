"""How much one call may ask for, and how often it reports."""

MAX_SAMPLES = 200_000
MAX_GRID_SAMPLES = 20_000  # for each cell
MAX_REVIEW_SAMPLES = 20_000  # for each decision
MAX_REVIEW_HANDS = 200  # in each file
MAX_REVIEW_FILES = 500
MAX_SAVED_MISTAKES = 200
MAX_LINE = 400  # characters of house rules, or of a table's styles
REPORT_EVERY = 0.15  # seconds: any faster and the bars only flicker
