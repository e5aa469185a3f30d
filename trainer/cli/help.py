"""The lists at the foot of `--help`, which come from the registries."""

from typing import Any

from typer.core import TyperCommand

from solver.game.styles import Style
from solver.notation.house_rules import HOUSE_RULES


def list_rules(formatter: Any) -> None:
    with formatter.section("House rules, for --rules"):
        formatter.write_dl([(rule.usage, rule.meaning) for rule in HOUSE_RULES])


class Command(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        flags = {flag for option in self.params for flag in option.opts}
        if "--rules" in flags:
            list_rules(formatter)
        if "--table" in flags:
            with formatter.section("Styles, for --table"):
                formatter.write_dl([(style.value, style.meaning) for style in Style])
