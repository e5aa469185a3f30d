"""Numbers among words."""


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def signed(points: float) -> str:
    return f"{round(points, 2) + 0.0:+.2f}"  # adding zero turns -0.00 into +0.00
