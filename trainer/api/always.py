"""The screen that prices a rule of thumb."""

from solver.notation.question.draft import DraftError
from solver.notation.question.readback import read_back
from trainer.api.analyse.question import draft_json, read_question
from trainer.api.context import Context, Job, Json, Report
from trainer.api.fields import Fields
from trainer.api.limits import MAX_LINE, MAX_SAMPLES
from trainer.reports import always


def price(context: Context, given: Json) -> Job:
    """A question that cannot be read in full gets a `draft`."""
    fields = Fields(given, "action", "text", "rules", "table", "answers", "samples")
    samples = fields.optional_number("samples", 1, MAX_SAMPLES)
    try:
        game = read_question(fields)
    except DraftError as error:
        draft = draft_json(error.draft)
        return lambda _: {"draft": draft}
    asked = always.asked(fields.text("action", MAX_LINE), game, game.hands[-1])

    def job(report: Report) -> Json:
        found = always.report(context.engine, asked, samples, 0, None, lambda done: report({"progress": done}))
        words, reading = found["words"], [*read_back(asked.position), *game.notes, *game.hands[-1].notes]
        lines = [f"{words['title']}?", " ".join(reading), "", words["cost"], words["amendment"], words["won_back"]]
        return found | {"reading": reading, "post": "\n".join(lines).strip()}

    return job
