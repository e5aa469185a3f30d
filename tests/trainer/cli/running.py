"""Running a command in this process."""

import json

from typer.testing import CliRunner

from trainer.cli.app import app

QUICK = ("--samples", "48")


def run(*arguments, input=None, status=0):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, **options):
    document = json.loads(run(*arguments, "--json", **options).stdout)
    assert document["schema"] == 1
    return document


def words(*arguments, **options):
    """The screen, with its line breaks taken out."""
    return " ".join(run(*arguments, **options).stdout.split())
