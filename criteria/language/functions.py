"""The functions that a rule can call, as in `sqrt(height in cm * weight in kg / 3600)`.

The grammar, the evaluator and the wording all work from the table below. To add a function, write its arithmetic in
`criteria.base.ranges`, give it a row here, and give it an example in `criteria/authoring/reference.yaml`.
"""

from collections.abc import Callable
from typing import NamedTuple

from criteria.base import ranges
from criteria.base.messages import Message, MessageValue, msg
from criteria.base.ranges import Range


class Function(NamedTuple):
    """It takes one number without a unit, and gives one."""

    name: str
    # It takes a range because a result such as "<5" is one. What it gives must hold every possible answer.
    apply: Callable[[Range], Range]
    in_words: Callable[[MessageValue], Message]  # For a rule that is read aloud.
    symbol: str  # For arithmetic with its numbers filled in, where it stands before the bracket.


FUNCTIONS = {
    function.name: function
    for function in (
        Function("sqrt", ranges.square_root, lambda number: msg("the square root of ({number})", number=number), "√"),
    )
}
