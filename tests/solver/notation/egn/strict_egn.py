"""What the writer may put in an EGN file, as a JSON schema: narrower than the format's own."""


def record(required, **optional):
    properties = required | optional
    return {"type": "object", "properties": properties, "required": [*required], "additionalProperties": False}


def several(items, most):
    return {"type": "array", "items": items, "maxItems": most}


def text(most):
    return {"type": "string", "maxLength": most}


FLAG, COUNT, SEAT = {"type": "boolean"}, {"type": "integer", "minimum": 0}, {"enum": [0, 1, 2, 3]}
CARD = {"type": "string", "pattern": "^([789NTJQKAX][cdhsxtng]|R|L|B)$"}
NOTES = {"patternProperties": {"^[0-9]+$": several(text(1024), 50)}, "additionalProperties": False}
BIDDING = record(
    {
        "phaseNumber": {"const": 0},
        "type": {"const": "EUCHRE_BIDDING"},
        "calls": several({"enum": ["Pass", "Order", *"cdhsn"]}, 8),
    },
    isAlone=FLAG,
    aloneDefender={"enum": [-1, 0, 1, 2, 3]},
    discard=CARD,
    cardExchanges=several(record({"receiver": SEAT, "cards": several(CARD, 3)}, sender=SEAT), 4),
    callAnnotations=NOTES,
)
PLAY = record(
    {"phaseNumber": {"const": 1}, "type": {"const": "TRICK_PLAY"}, "tricks": several(several(CARD, 4), 5)},
    playAnnotations=NOTES,
)
PHASES = several({"oneOf": [BIDDING, PLAY]}, 2)
DEAL = record(
    {
        "dealNumber": COUNT,
        "initialState": record({"dealer": SEAT, "upCard": CARD}, playerCards=several(several(CARD, 5), 4)),
        "phases": PHASES,
    },
    alternativeLines=several(record({"branchIndex": COUNT, "phases": PHASES}), 50),
)
RULESET = record(
    {"std": FLAG, "loner_lead": {"enum": ["LEFT_OF_DEALER", "LEFT_OF_LONER"]}},
    **dict.fromkeys(("canadian", "defend_alone", "go_under", "farmers", "partners_best", "allow_no_trump"), FLAG),
    joker=FLAG,
    min_rank={"enum": [7, 8]},
    **dict.fromkeys(("winning_score", "num_deals", "loner_march_score", "loner_euchred_score"), COUNT),
) | {"not": {"required": ["winning_score", "num_deals"]}}
METADATA = record(
    {
        "players": several({"oneOf": [text(64), record({"name": text(64)}, id=text(64))]}, 4),
        "initialScore": several(COUNT, 2),
        "ruleset": RULESET,
    },
    finalScore=several(COUNT, 2),
    title=text(128),
    description=text(1024),
    date={"pattern": r"^\d{4}-\d\d-\d\d[T ]\d\d:\d\d"},
)
STRICT = record(
    {
        "fileType": {"const": "Euchre Game Notation"},
        "version": {"const": "1.4"},
        "metadata": METADATA,
        "deals": several(DEAL, 100),
    }
)
