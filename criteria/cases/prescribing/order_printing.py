"""A row as one line, which `read_order` reads back to the same row, remarks apart.

The line is in English whatever the language of the screen. What plain words cannot say exactly is put in quotes.
"""

from criteria.cases.medications import Medication
from criteria.cases.prescribing.amount_words import AMOUNT_WORDS, AmountKind, DrugAmount
from criteria.cases.prescribing.order_doses import dose_keys
from criteria.cases.prescribing.order_names import forms_in
from criteria.cases.prescribing.order_words import QUOTED_KEYS
from criteria.cases.prescribing.route_text import route_of
from criteria.cases.prescribing.scanning import TypedLine, scan
from criteria.catalog.routes import LOCAL_ROUTES

_PLAIN_KINDS = (AmountKind.MASS, AmountKind.BY_SIZE, AmountKind.OTHER, AmountKind.VOLUME)


def order_text(row: Medication) -> str:
    raw = {key: str(value) for key, value in row.as_raw().items()}
    words = [row.typed_name if _has_plain_name(row) else _in_quotes(row.typed_name)]
    if _has_plain_dose(row):
        words += [raw.pop("dose"), raw.pop("unit")]
    # Beside several names, a local route in plain words would be doubted.
    if row.route not in ("", "other") and (_has_plain_name(row) or row.route not in LOCAL_ROUTES):
        words.append(raw.pop("route").replace("_", "-"))
    if row.frequency and not row.unread_frequency:
        words.append(raw.pop("frequency").replace("_", " "))
    if row.start:
        words.append(f"from {raw['start']}")
    if row.stop or row.ongoing:
        words.append("ongoing" if row.ongoing else f"until {raw['stop']}")
    return ", ".join(
        [" ".join(words), *(f"{label} {_in_quotes(raw[key])}" for label, key in QUOTED_KEYS.items() if key in raw)]
    )


def _in_quotes(text: str) -> str:
    return f"“{text.replace('”', '””')}”"


def _has_plain_name(row: Medication) -> bool:
    """A form in the name must not imply a route that the row lacks, nor a number in it run into the dose."""
    forms = forms_in(row.typed_name)
    is_true = not forms or (route_of(forms) == row.route and not row.unread_route)
    is_one_drug = row.drug is not None and not row.drug.parts
    return is_one_drug and is_true and row.typed_name.replace(" ", "").replace("-", "").isalpha()


def _has_plain_dose(row: Medication) -> bool:
    phrases = list(scan(TypedLine(f"{row.dose_text} {row.unit}").plain, AMOUNT_WORDS))
    amount = phrases[0].meaning if len(phrases) == 1 else None
    if not isinstance(amount, DrugAmount) or amount.kind not in _PLAIN_KINDS:
        return False
    # A day's total with no schedule would be read as daily, and given once it would be doubted.
    has_schedule = bool(row.frequency) and not row.unread_frequency and not row.schedule.is_once
    return dose_keys(amount) == {"dose": row.dose_text, "unit": row.unit} and (has_schedule or not amount.is_per_day)
