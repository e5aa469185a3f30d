"""The parts that request bodies are made of."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from solver.game.actions import ACTIONS_BY_CODE, Action


class Form(BaseModel):
    # A misspelt field would change the answer silently.
    model_config = ConfigDict(extra="forbid")


def _check_action(code: str) -> str:
    if code not in ACTIONS_BY_CODE:
        raise ValueError("an action is a bid such as 'pass' or 'hearts alone', or a card such as 'TH'")
    return code


RulesText = Annotated[str, Field(max_length=200)]
Count = Annotated[int, Field(ge=0, lt=2**31)]


class Move(Form):
    action: Annotated[str, AfterValidator(_check_action)]

    @property
    def chosen(self) -> Action:
        return ACTIONS_BY_CODE[self.action]
