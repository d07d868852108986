"""Working out one dose from the amounts that an order gives for it.

A mass may be the strength of one tablet or the whole dose. It is used only if the words around it, or the arithmetic,
leave one reading.
"""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from criteria.cases.prescribing.amount_words import MILLIGRAMS_IN, AmountKind, AmountRole, DrugAmount, count_unit
from criteria.cases.prescribing.order_names import DrugName
from criteria.cases.prescribing.order_words import Cue
from criteria.cases.prescribing.route_text import Way
from criteria.cases.prescribing.scanning import Phrase, TypedLine

# "5 mg × 30 tablets" is a pack. More tablets than this are a dose only if the order says that they are taken.
MOST_TABLETS = 12


class Stated(NamedTuple):
    """An amount, and how it stands in its line."""

    amount: DrugAmount
    is_bracketed: bool = False
    may_be_one_tablet: bool = False  # "5 mg tablet daily" is one tablet, but "5 mg tablets daily" may be several.


class Worked(NamedTuple):
    dose: DrugAmount | None  # None if only a strength is given.
    strength: DrugAmount | None = None  # Later doses on the line may count tablets of it.


def stated_amounts(line: TypedLine, phrases: Sequence[Phrase]) -> dict[Phrase, Stated]:
    found: dict[Phrase, Stated] = {}
    depth = 0
    for place, phrase in enumerate(phrases):
        text = line.plain[phrase.start : phrase.end]
        depth += (text in ("(", "[")) - (text in (")", "]"))
        if not isinstance(amount := phrase.meaning, DrugAmount):
            continue
        form = next((each for each in phrases[place + 1 : place + 3] if not _describes_a_form(each)), None)
        is_singular = False
        if amount.kind is AmountKind.MASS and form and isinstance(form.meaning, Way) and form.meaning.is_counted:
            is_singular = line.plain[form.end - 1] != "s" or amount.role is AmountRole.TAKEN
            amount = amount._replace(role=AmountRole.STRENGTH)
        elif amount.kind is AmountKind.MASS and amount.role is AmountRole.UNSAID and _is_of_name(line, phrases[:place]):
            amount = amount._replace(role=AmountRole.STRENGTH)
        # A count after a sign, as in 20 mg/4 tabs or 20 mg = 4 tabs, is as unclear as one in brackets.
        is_aside = depth > 0 or line.plain[: phrase.start].rstrip().endswith(("/", "="))
        found[phrase] = Stated(amount, is_aside, is_singular)
    return found


def _is_of_name(line: TypedLine, before: Sequence[Phrase]) -> bool:
    """Whether these end like "3 tablets of prednisone"."""
    if len(before) < 3 or line.plain[before[-2].start : before[-2].end] != "of":
        return False
    count, name = before[-3].meaning, before[-1].meaning
    return isinstance(count, DrugAmount) and count.kind is AmountKind.COUNT and isinstance(name, DrugName)


def _describes_a_form(phrase: Phrase) -> bool:
    """As in "5 mg oral tablet" and "5 mg EC tablets"."""
    return phrase.meaning is Cue.REMARK or (isinstance(phrase.meaning, Way) and not phrase.meaning.is_form)


def work_out(stated: Sequence[Stated], strength: DrugAmount | None) -> Worked | None:
    """None if the amounts can be read in more than one way. `strength` is one that came earlier on the line."""
    stated = _without_packs(stated)
    of_kind = {kind: [each for each in stated if each.amount.kind is kind] for kind in AmountKind}
    masses, counts, volumes = (of_kind[kind] for kind in (AmountKind.MASS, AmountKind.COUNT, AmountKind.VOLUME))
    solutions = of_kind[AmountKind.CONCENTRATION]
    rest = [each for each in stated if each not in (*masses, *counts, *volumes, *solutions)]
    if len(counts) + len(volumes) > 1 or len(solutions) > 1 or len(masses) > 2:
        return None
    if rest:
        return _with_other_measures(stated, rest)
    if solutions or volumes:
        return None if counts else _of_solution(solutions[0].amount if solutions else strength, volumes, masses)
    if counts:
        return _of_tablets(stated, counts[0], masses, strength)
    return _of_masses(masses, strength)


def _without_packs(stated: Sequence[Stated]) -> list[Stated]:
    """In 5mg*100片 the count is the size of the pack, and so the mass is a strength."""
    kept: list[Stated] = []
    for place, each in enumerate(stated):
        amount = each.amount
        is_count = amount.kind is AmountKind.COUNT and amount.role is AmountRole.FACTOR
        is_followed = any(later.amount.kind is AmountKind.COUNT for later in stated[place + 1 :]) or any(
            later.amount.role is AmountRole.TAKEN and not later.is_bracketed for later in stated[place + 1 :]
        )
        is_pack = amount.role is AmountRole.PACK or (is_count and (amount.value > MOST_TABLETS or is_followed))
        if is_pack and kept:
            kept[-1] = Stated(kept[-1].amount._replace(role=AmountRole.STRENGTH))
        elif not is_pack:
            kept.append(each)
    return kept


def _with_other_measures(stated: Sequence[Stated], rest: Sequence[Stated]) -> Worked | None:
    amounts = [each.amount for each in stated]
    # A strength that is no mass, as of a 1% cream or a 500/125 mg tablet, leaves the count as the dose.
    strengths = (AmountKind.PERCENT, AmountKind.SERIES)
    is_strength = amounts[0].kind in strengths or amounts[0].role is AmountRole.STRENGTH
    if len(amounts) == 2 and is_strength and amounts[1].kind is AmountKind.COUNT:
        return Worked(amounts[1])
    if len(amounts) == 2 and {each.kind for each in amounts} == {AmountKind.BY_SIZE, AmountKind.MASS}:
        by_size, mass = sorted(amounts, key=lambda each: each.kind is AmountKind.MASS)
        is_the_dose = mass.role is not AmountRole.STRENGTH and mass.is_per_day == by_size.is_per_day
        return Worked(mass) if is_the_dose and stated[1].is_bracketed else None
    is_alone = len(amounts) == 1 and amounts[0].kind not in (AmountKind.RANGE, AmountKind.SERIES)
    return Worked(rest[0].amount) if is_alone else None


def _of_solution(solution: DrugAmount | None, volumes: Sequence[Stated], masses: Sequence[Stated]) -> Worked | None:
    if solution is None or solution.kind is not AmountKind.CONCENTRATION:
        return None if masses else Worked(volumes[0].amount)
    if not volumes:
        return None if len(masses) > 1 else Worked(masses[0].amount if masses else None, solution)
    dose = _times(solution, volumes[0].amount)
    return Worked(dose, solution) if all(_agree(each.amount, dose) for each in masses) else None


def _of_tablets(
    stated: Sequence[Stated], count: Stated, masses: Sequence[Stated], strength: DrugAmount | None
) -> Worked | None:
    number = count.amount
    if number.value > MOST_TABLETS and number.role is not AmountRole.TAKEN:
        return None
    if len(masses) == 2:
        for one, total in ((masses[0].amount, masses[1].amount), (masses[1].amount, masses[0].amount)):
            if _may_be_strength(one) and total.role is not AmountRole.STRENGTH:
                dose = _times(one, number)._replace(is_per_day=total.is_per_day or number.is_per_day)
                if dose.milligrams == total.milligrams:
                    return Worked(dose, one)
        return None
    if not masses:
        is_known = strength is not None and strength.kind is AmountKind.MASS
        return Worked(_times(strength, number), strength) if strength and is_known else Worked(number)
    mass, is_first = masses[0].amount, stated[0] is masses[0]
    if strength and strength.kind is AmountKind.MASS and _agree(mass, _times(strength, number)):
        return Worked(mass, strength)
    if mass.role is AmountRole.TAKEN and not is_first:
        return Worked(mass._replace(is_per_day=mass.is_per_day or number.is_per_day))
    is_strength = mass.role in (AmountRole.STRENGTH, AmountRole.FACTOR) or (
        is_first and number.unit != "" and (masses[0].is_bracketed or not count.is_bracketed)
    )
    if _may_be_strength(mass) and (is_strength or number.value == 1):
        return Worked(_times(mass, number), mass) if _is_divisible(number) else Worked(number)
    return None


def _of_masses(masses: Sequence[Stated], strength: DrugAmount | None) -> Worked | None:
    if len(masses) < 2:
        if masses and masses[0].amount.role is AmountRole.STRENGTH:
            return Worked(masses[0].amount if masses[0].may_be_one_tablet else None, masses[0].amount)
        return Worked(masses[0].amount if masses else None, strength)
    first, second = (each.amount for each in masses)
    if second.role is AmountRole.STRENGTH:
        first, second = second, first
    elif first.role is AmountRole.UNSAID and (second.role is AmountRole.TAKEN or masses[0].is_bracketed):
        first = first._replace(role=AmountRole.STRENGTH)
    is_clear = first.role is AmountRole.STRENGTH and second.role in (AmountRole.UNSAID, AmountRole.TAKEN)
    return Worked(second, first) if is_clear and not first.is_per_day else None


def _may_be_strength(mass: DrugAmount) -> bool:
    return mass.role is not AmountRole.TAKEN and not mass.is_per_day


def _is_divisible(count: DrugAmount) -> bool:
    """A mass beside drops is that in the bottle, or in a milliliter."""
    return count.unit not in ("drops", "applications")


def _times(one: DrugAmount, count: DrugAmount) -> DrugAmount:
    return DrugAmount(AmountKind.MASS, (one.value * count.value,), one.unit, is_per_day=count.is_per_day)


def _agree(one: DrugAmount, other: DrugAmount) -> bool:
    return one.milligrams == other.milligrams and one.is_per_day == other.is_per_day


def in_milligrams(like: DrugAmount, milligrams: Fraction) -> DrugAmount:
    return like._replace(values=(milligrams / MILLIGRAMS_IN[like.unit],))


def dose_keys(dose: DrugAmount) -> dict[str, str]:
    """A dose that no decimal holds exactly, such as a third of a milligram, is left as a fraction."""
    number = Decimal(dose.value.numerator) / dose.value.denominator
    text = f"{number.normalize():f}" if Fraction(number) == dose.value else str(dose.value)
    unit = count_unit(dose.unit, dose.value) if dose.kind is AmountKind.COUNT else dose.unit
    return {"dose": text, "unit": unit + ("/day" if dose.is_per_day else "")}
