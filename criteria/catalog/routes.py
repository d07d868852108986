"""The ways in which a drug is given, grouped by whether it then reaches the whole body."""

from criteria.base.messages import Message, data_text, verbatim

SYSTEMIC_ROUTES = ("oral", "iv", "im", "sc", "sublingual")
# The drug stays where it is put, so most rules ignore it.
LOCAL_ROUTES = ("topical", "inhaled", "nasal", "ophthalmic", "otic", "intra_articular")
# The drug may or may not reach the whole body, so the investigator decides.
EITHER_ROUTES = ("intrathecal", "rectal", "transdermal", "other")
ROUTES = (*SYSTEMIC_ROUTES, *LOCAL_ROUTES, *EITHER_ROUTES)
# Only an injection can leave a depot, from which a drug is released for weeks.
INJECTED_ROUTES = ("iv", "im", "sc", "intrathecal", "other")


def route_label(route: str) -> Message:
    """The keys of two letters are abbreviations, such as IV."""
    if not route:
        return verbatim("")
    return data_text(route.upper() if len(route) == 2 else route.replace("_", "-"))
