"""A rule's canonical form: what it asks, with none of the words in which it is shown.

Two rules that have the same form decide alike. Spacing, the unit that a limit was written in, the names of terms and
every label make no difference to it, so a label can be reworded or translated without changing what hangs on the form:
an investigator's judgment, or the comparison of two versions of a protocol.

Stored judgments hold a hash of this form. Any change to it, even a renamed node or field, therefore needs a new
`FINGERPRINT_VERSION` in `criteria.results.assessment`. A test holds the form of the bundled protocols to that.
"""

from dataclasses import fields

from criteria.catalog.facts import Fact
from criteria.catalog.units import Unit
from criteria.language import nodes
from criteria.language.functions import Function

Canonical = str | int | None | tuple["Canonical", ...]

# These fields hold words, or are worked out from the other fields and the catalog. A catalog that grows changes the
# latter, and that must not make a different rule of the same rule.
_LEFT_OUT = {"label", "facts", "reads_medications", "classes_of_names", "empty_classes", "dosed_classes"}


def canonical(part: object) -> Canonical:
    """The form of a node, or of a tuple of nodes. It can be compared, hashed and written as JSON."""
    match part:
        case nodes.Term():
            return canonical(part.part)
        case nodes.Derived():
            return canonical(part.expression)
        case nodes.Constant():
            return str(part.value.low)
        case nodes.Node():
            kept = (field.name for field in fields(part) if field.name not in _LEFT_OUT)  # type: ignore[arg-type]
            return type(part).__name__, *(canonical(getattr(part, name)) for name in kept)
        case Fact():
            return part.key
        case Unit() | Function():
            return part.name
        case frozenset():
            return tuple(sorted(part))
        case tuple():
            return tuple(map(canonical, part))
        case None | int():
            return part
    return str(part)
