"""Four-valued logic, in which a blank is never "no".

Besides true and false, a test can be *missing*, which more data would decide, or for *review*, which only the
investigator can. One false part makes an `and` false whatever the others are, and one true part makes an `or` true.
Otherwise missing comes before review, since the data may make the review needless.
"""

from collections.abc import Collection
from enum import Enum


class Truth(Enum):
    TRUE = "true"
    FALSE = "false"
    MISSING = "missing"
    REVIEW = "review"

    def __bool__(self) -> bool:
        raise TypeError("A Truth may be unknown: compare it with `is`.")


TRUE, FALSE, MISSING, REVIEW = Truth.TRUE, Truth.FALSE, Truth.MISSING, Truth.REVIEW


def truth_of(known: bool) -> Truth:
    return TRUE if known else FALSE


def is_decided(truth: Truth) -> bool:
    return truth is TRUE or truth is FALSE


def negate(truth: Truth) -> Truth:
    return FALSE if truth is TRUE else TRUE if truth is FALSE else truth


def all_of(truths: Collection[Truth]) -> Truth:
    return FALSE if FALSE in truths else MISSING if MISSING in truths else REVIEW if REVIEW in truths else TRUE


def any_of(truths: Collection[Truth]) -> Truth:
    return TRUE if TRUE in truths else MISSING if MISSING in truths else REVIEW if REVIEW in truths else FALSE
