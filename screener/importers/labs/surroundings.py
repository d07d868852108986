"""The lines around a table's results: a report's head, its subheadings and its foot.

They may say whose results these are, of which specimen and from which day. Mostly they do so in *labelled values*, such
as "Collected: 2026-03-05". They also name wards and diagnoses, and give times that are not the collection's, and those
must be kept from saying anything.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from criteria.base.text import folded, tidied
from screener.importers.labs.headings import (
    DATE_TARGETS,
    DAY_AND_TIME,
    EARLIER_RESULT,
    IDENTITY_TARGETS,
    LATER_DATE,
    MONTH,
    ONLY_A_TIME,
    day_and_time,
    is_like_a_value,
    target_of,
)
from screener.importers.labs.report import ResultStatus, specimens_in, standing_of
from screener.importers.names import name_key
from screener.importers.tables.columns import LIKE_A_DATE
from screener.importers.tables.grid import GridLine

Said = list[tuple[str, str]]
"""The target and the text of some labelled values."""

_PANEL = re.compile(r"chemi|panel|profile|ology|function|liver|renal|coagul|生化|功能|免疫|感染")
# A urinalysis has parts and tests with these names, so they do not show that it has ended.
_WITHIN_ANY_SECTION = re.compile(
    r"(?:chemical|physical|microscop\w+) exam|(?:cyt|morph)ology|occult blood|[潜隐]血|干化学"
)
# These may be a part of a urinalysis, or the title of what follows it.
OF_ANY_SPECIMEN = re.compile(r"(?:(?:routine|general|clinical) )?(?:bio)?chemi(?:stry|stries|cal)|blood|生化|化学")
_IN_A_SENTENCE = re.compile(
    r"\w{4}\.$|[。，]|建议|请"
    r"|\b(?:see|please|note|is|are|was|were|be|may|should|than|compared?|interpret|reviewed|performed)\b"
)
_AGE_OF_RESULTS = re.compile(
    r"(?:(?P<earlier>previous(?:lyreported)?|prior|earlier|last|past|historical|上次|前次|历史|既往)|current|new|latest|本次)"
    r"(?:lab|test)?(?:results?|values?|(?:检验)?结果|对比)(?:forcomparison)?|"
    r"(?P<history>results?history|originalreport(?:superseded)?"
    r"|(?:baseline|pre(?:treatment|dose)|(?:on|at)admission|outside|external|基线|治疗前|入院时|外院)"
    r"(?:outside|external|labs?|laboratory|hospital|tests?|results?|values?|检[验查]|结果|值)*)"
)
_STILL_TO_COME = re.compile(r"\b(?:next|planned|scheduled|expected)\b", re.IGNORECASE)
_OF_NO_PATIENT = re.compile(
    r"(?:donor|quality control|qc|供者|质控)"
    r"(?: ?(?:results?|samples?|tests?|screening|serology|结果|标本|检[查验]|筛查))*:?"
    r"|(?:critical|panic|alert|action|decision|notification|treatment|therapeutic)(?: values?| results?)? "
    r"(?:thresholds?|limits|ranges|criteria|list|goals|targets)(?: \(.*\))?:?|(?:example|sample) (?:results|values):?"
    r"|危急值(?:报告)?(?:范围|界限|界值|阈值|标准|一览表):?|(?:治疗|控制)目标值?:?"
)
_DAY_WITHOUT_YEAR = re.compile(rf"\d\d?[- ]{MONTH}|{MONTH} \d\d?|\d\d?月\d\d?日")
_OF_A_SECTION = frozenset({"collected", "time", "status", "specimen", *IDENTITY_TARGETS})
# Where one cell holds several labelled values, a value ends at the next label. After a semicolon and a capital, that
# may have any words. Otherwise it is one word, or begins with these.
_NEXT_LABEL = (
    r"$|[;；] *(?-i:[A-Z一-鿿])[^\d:：,;，；]{1,40}[:：]"
    r"|[,;，； ] *(?:(?:Previous|Prior|Last|Next|Planned|Scheduled) )?"
    r"(?:(?:Patient|Hospital|Date of|Date|Time|Birth|Specimen|Sample|Collection|Collected|Received|Report|Reported"
    r"|Print|Order|Result|Clinical) ){0,2}(?:Date ?[/&] ?Time |Date ?[/&] ?)?[^\W\d]+ ?[:：]"
)
_LABELLED = re.compile(rf"([^:：,;，；]+?) ?[:：] *(.*?) *(?={_NEXT_LABEL})", re.IGNORECASE)
_FIGURE_AFTER_A_SPACE = re.compile(
    rf"(?<=[^\d\s:：]) +((?:(?i:\d\d? {MONTH},? \d{{4}}|{MONTH} \d\d?, \d{{4}})|[A-Z]{{0,3}}\d[\w/.-]*)"
    r"(?: \d\d?:\d\d(?::\d\d)?(?: ?[apAP][mM])?)?)"
)
_REFERS_TO_ANOTHER = re.compile(r"[^:：]*\b(?:compared?|comparison|see|than|since|was)\b[^:：]*\d", re.IGNORECASE)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[,.]? ", re.IGNORECASE)
_PART_OF_A_NAME = re.compile(r"first|given|fore|last|family|sur", re.IGNORECASE)
_OF_THE_CARE = (
    r"\b(?:ward|department|dept|diagnosis|dx|clinic|location|service|specialty|indication|history|physician|doctor"
    r"|consultant|clinical (?:details|information|notes|diagnosis))|"
    r"(?:申请|送检|临床|初步|入院)?(?:科室|科别|病区|病房|诊断)"
)
_LABEL_OF_THE_CARE = re.compile(rf"(?:{_OF_THE_CARE}) ?[:：]?", re.IGNORECASE)
_NOT_OF_THE_SPECIMEN = re.compile(
    # A Chinese name has no spaces, so what follows one is something else.
    rf"(?:{_OF_THE_CARE}) ?[:：] *(?:[一-鿿][^\s:：]*?(?=\s|{_NEXT_LABEL})|.*?(?={_NEXT_LABEL}))|\bdr\b.*"
    # Without a label, a place or a disease is known by the word that ends its name.
    r"|\b(?:blood|marrow|urinary|spinal|peritoneal|\w+ology)(?: [a-z&]+){0,3}? "
    r"(?:unit|ward|clinic|department|cent(?:er|re)"
    r"|program(?:me)?|service|sciences|infection|failure|syndrome|disease|disorder|cancer|injury)s?\b"
    r"|\bdepartment of (?:clinical |bone )?\w+"
    r"|(?:骨髓|血|尿)(?!液?检验|常规)\w{0,4}?(?:科|病区|病房|中心|医院|感染|综合征|抑制|瘤|病(?!毒))|(?:感染|免疫)内?科",
    re.IGNORECASE,
)
_OF_A_REPORTS_DAY = re.compile(
    r"^(?!.*(?:previous|prior|last re|order)).*(?:report (?:of|from)|resulted)", re.IGNORECASE
)
OF_THE_PAPER = re.compile(
    r"print|export|generat|report|page|verifi|authori[sz]|releas|打印|导出|报告|审核", re.IGNORECASE
)


class ReportHead(NamedTuple):
    """What the lines above a result say of it."""

    title: str
    subheading: str = ""
    specimen: str = ""
    collected: str = ""
    time: str = ""  # The time of collection, where it has a label of its own.
    received: str = ""
    status: str = ""
    is_earlier: bool = False  # A subheading says that the results below it are from some earlier day.
    new_day: str = ""  # If so, the time of the new results. Each page repeats it, but it is not theirs.
    later_days: tuple[str, ...] = ()  # The days of receipt and report that were printed since the day of collection.
    not_the_patients: str = ""  # A subheading such as "Donor".

    def after(self, said: Sequence[tuple[str, str]]) -> "ReportHead":
        """This head, updated by the labelled values of a later line."""
        section = self
        if days := {text for target, text in said if target == "collected"}:
            day = "" if self.is_earlier and self.new_day in days else _the_one(days)
            section = self._replace(collected=day, time="", received="", later_days=())
        if times := {text for target, text in said if target == "time"}:
            section = section._replace(time=_the_one(times))
        if specimens := dict.fromkeys(text for target, text in said if target == "specimen"):
            section = section._replace(specimen=" ".join(specimens), subheading="")
        for target, text in said:
            if target == "received":
                section = section._replace(received=text)
            elif target == "status" and standing_of(text):  # "Status: Inpatient" is not the status of a result.
                section = section._replace(status=text)
        return section

    def under(self, line: GridLine) -> "ReportHead":
        """This head, updated by a line that may be a subheading such as "Urinalysis"."""
        section, text = self._dated_by(line).with_age_of(line).with_owner_of(line), subheading_in(line)
        # A comment on a urine test may well mention serum. Only a title ends a section that is not of blood.
        is_a_title = not (is_a_sentence(text) or _WITHIN_ANY_SECTION.search(folded(text)) or _is_a_method(text))
        may_end_it = is_a_title or is_not_blood(text) or not is_not_blood(self.specimen_below)
        return section._replace(subheading=text) if text and may_end_it else section

    def with_owner_of(self, line: GridLine) -> "ReportHead":
        """This head, updated by a line that may be a subheading such as "Donor"."""
        if _OF_NO_PATIENT.fullmatch(plain := folded(text_of(line))):
            return self._replace(not_the_patients=text_of(line))
        is_the_patients = plain.startswith(("patient", "recipient", "患者", "受者"))
        return self._replace(not_the_patients="") if is_the_patients else self

    def _dated_by(self, line: GridLine) -> "ReportHead":
        """The next specimen's head may lack its day of collection. The one above must not then be taken for it."""
        said = [(target, day) for target, text in labelled_values([line]) for day in _days_in(text)[:1]]
        received = {day for target, day in said if target == "received"}
        is_another = received and _days_in(self.received) and received.isdisjoint(_days_in(self.received))
        if is_another or has_stray_date(line) or _DAY_WITHOUT_YEAR.fullmatch(folded(text_of(line))):
            return self._replace(collected="", received="")
        later = [day for target, day in said if target in ("received", "issued")]
        later += _days_in(text_of(line)) if _OF_A_REPORTS_DAY.search(text_of(line)) else ()
        return self._replace(later_days=tuple(dict.fromkeys((*later, *self.later_days)))[:20]) if later else self

    def with_age_of(self, line: GridLine) -> "ReportHead":
        """This head, updated by a line that may be a subheading such as "Previous results"."""
        if not (found := _AGE_OF_RESULTS.fullmatch(name_key(DAY_AND_TIME.sub("", text_of(line))))):
            return self
        if found["earlier"] or found["history"]:
            return self._replace(is_earlier=True, collected="", new_day=self.new_day or self.collected)
        return self._replace(is_earlier=False, collected=self.new_day or self.collected, new_day="")

    @property
    def specimen_below(self) -> str:
        return self.subheading if specimens_in(self.subheading) else self.specimen


def is_not_blood(text: str) -> bool:
    return bool(set(specimens_in(text)) - {"blood"})


def is_a_sentence(text: str) -> bool:
    """Whether it is a comment, rather than a title or a label with its value."""
    return bool(_IN_A_SENTENCE.search(text[:400].lower()))


def _is_a_method(text: str) -> bool:
    return target_of(re.split("[:：]", text)[0]) in ("method", "comment")


def _days_in(text: str) -> list[str]:
    return [found["day"] for found in DAY_AND_TIME.finditer(tidied(text))]


def _the_one(texts: set[str]) -> str:
    """A day and the same day with its time agree. Any other two leave it open."""
    fullest = max(texts, key=len)
    return fullest if all(f"{fullest} ".startswith(f"{each} ") for each in texts) else ""


def common_head(heads: Sequence[ReportHead]) -> ReportHead:
    """What still holds below panels that stood side by side: a date that they share, and any specimen of either."""
    first = heads[0]
    days = first if len({(each.collected, each.time, each.received) for each in heads}) == 1 else ReportHead("")
    return days._replace(
        title=first.title,
        subheading=" ".join(dict.fromkeys(each.subheading for each in heads if each.subheading)),
        specimen=" ".join(dict.fromkeys(each.specimen for each in heads if each.specimen)),
        status=first.status if len({each.status for each in heads}) == 1 else ResultStatus.PRELIMINARY,
        is_earlier=any(each.is_earlier for each in heads),
        not_the_patients=max(each.not_the_patients for each in heads),
    )


def text_of(line: GridLine) -> str:
    return " ".join(cell[:400] for cell in line.cells if cell)[:400]


def without_wards(line: GridLine) -> str:
    """The text of a line without a ward or a diagnosis, which may mention marrow or urine but is not the specimen."""
    cells = [cell[:400] for cell in line.cells if cell]
    kept = (
        _NOT_OF_THE_SPECIMEN.sub("", cell)
        for before, cell in zip(["", *cells], cells, strict=False)
        if not _LABEL_OF_THE_CARE.fullmatch(before) or _has_label(cell)
    )
    return " ".join(kept)[:4000].strip()


def subheading_in(line: GridLine) -> str:
    """A line counts as one only if it names a specimen or a panel. It could also be a comment, or a test."""
    text = without_wards(line)[:400]
    return text if specimens_in(text) or names_a_panel(text) else ""


def names_a_panel(text: str) -> bool:
    return bool(_PANEL.search(folded(text)))


def has_stray_date(line: GridLine) -> bool:
    """Whether the line has a date without a known label, as in "Virology 2025-01-05". It may be the collection's."""
    text = tidied(text_of(line))
    for target, known in labelled_values([line]):
        if target in ("collected", "received", "issued", "born", LATER_DATE):
            text = text.replace(found["day"] if (found := DAY_AND_TIME.match(known)) else known, "")
    return bool(LIKE_A_DATE.search(text)) and not OF_THE_PAPER.search(folded(text))


def _has_label(cell: str) -> bool:
    # The colon of a time of day or a titer does not make a label.
    label, *after_colon = re.split("[:：]", cell[:400], maxsplit=1)
    return bool(after_colon) and not label[-1:].isdigit()


def said_between(line: GridLine, value: str) -> Said | None:
    """The labelled values of a line among the results, or None if it is no head or foot.

    Reports that were saved one after another each have a head, with its own patient and date. `value` is the cell that
    would be the line's result.
    """
    if not (cells := [cell for cell in line.cells if cell]):
        return None
    is_in_pairs = len(cells) % 2 == 0 and target_of(cells[0]) in (*_OF_A_SECTION, *DATE_TARGETS)
    is_head = is_in_pairs or _has_label(cells[0]) or "hospital_number" in map(target_of, cells)
    if len(cells) == 1 and _REFERS_TO_ANOTHER.match(cells[0]):
        return None
    if is_head or len(cells) == 1 or (not is_like_a_value(value) and _has_label(value)):
        return [pair for pair in labelled_values([line]) if pair[0] in _OF_A_SECTION] or None
    return None


def labelled_values(lines: Sequence[GridLine]) -> Iterator[tuple[str, str]]:
    """Yields the target and the text of each labelled value: "MRN: 0042", "MRN 0042", or "MRN" in the cell before."""
    return ((target, text) for _, target, text in _with_labels(lines))


def details_of_one(lines: Sequence[GridLine], wanted: str) -> list[str]:
    """The first name or number under each label. A surname and a forename differ, yet are of one patient."""
    found: dict[str, str] = {}
    for label, target, text in _with_labels(lines):
        if target == wanted and (wanted != "name" or _PART_OF_A_NAME.search(label)):
            found.setdefault(name_key(label), text)
    return list(found.values())


def _with_labels(lines: Sequence[GridLine]) -> Iterator[tuple[str, str, str]]:
    for line in lines:
        cells = [cell[:400] for cell in line.cells if cell]
        for cell, following in zip(cells, [*cells[1:], ""], strict=False):
            has_colon = ":" in cell or "：" in cell
            for label, text in [(cell, following)] if target_of(cell) else _LABELLED.findall(cell) if has_colon else ():
                if (
                    (target := target_of(label) or _step_named(label, text))
                    and text
                    and not target_of(re.split("[:：]", text)[0])
                ):
                    if label.lower().endswith(" at") and not re.search(r"\d[:/.-]\d|\d{4}", text):
                        continue  # "Drawn at" may label a place.
                    target = "specimen_id" if target == "specimen" and _is_a_number(text) else target
                    said = _dated(target, text) if target in (*DATE_TARGETS, "time") else [(target, text)]
                    yield from ((label, *each) for each in said)
            yield from (("", *each) for each in labelled_without_colon(cell))


def _step_named(label: str, text: str) -> str:
    """A label such as 采样 may be followed by who took the specimen, so it is a date's only if a date follows."""
    return target_of(f"{label.strip()}时间") if label.strip() and DAY_AND_TIME.match(text) else ""


def _is_a_number(specimen: str) -> bool:
    """ "Specimen" may label its number, as in KS123456A. Figures alone may be the code of its kind."""
    return bool(re.fullmatch(r"[A-Z]{1,3}-?\d[\d-]{4,}[A-Z]?", specimen)) and not specimens_in(specimen)


def _dated(target: str, text: str) -> Said:
    """Tells a time of day from a date, and drops words after a date, as in "2026-03-05 07:30 by JW"."""
    plain = _WEEKDAY.sub("", tidied(text))
    if target == "time":
        return []  # A label that says only "Time" may be that of the printing.
    if target == "collected" and not re.search(r"\d", plain):
        return [(target, "")]  # It was left blank, and the next label stands in its place.
    if ONLY_A_TIME.fullmatch(plain):
        return [("time", plain)] if target == "collected" else []
    found = DAY_AND_TIME.match(plain)
    if found and not re.search(r"(?i)\d|\b(?:utc|gmt|[ap]m?)\b|^z", plain[found.end() :]):
        return [(target, text if text == day_and_time(found) else day_and_time(found))]
    return [(target, text)]


def labelled_without_colon(text: str) -> Iterator[tuple[str, str]]:
    """Without a colon, only a number or a date shows where its label ends."""
    for found in _FIGURE_AFTER_A_SPACE.finditer(text):
        words, figure = text[: found.start()].split()[-3:], found[1].rstrip(".")
        target = next(filter(None, (target_of(" ".join(words[first:])) for first in range(len(words)))), "")
        if target == "collected" and any(each.search(" ".join(words)) for each in (EARLIER_RESULT, _STILL_TO_COME)):
            continue
        if target == "hospital_number" or (target in ("collected", "received", "born") and LIKE_A_DATE.match(figure)):
            yield target, figure


def with_labels_joined(labels: GridLine, values: GridLine) -> GridLine | None:
    """Makes one line of a row of labels and the row of their values under it, if that is what the two lines are."""
    if any(re.search(r"\d|[:：] ?\S", cell) for cell in labels.cells) or any(map(target_of, values.cells)):
        return None
    if any(labels.cells[len(values.cells) :]):
        return None  # A value is missing, and the others may have moved up to fill its place.
    pairs = [(labels(place).rstrip(":："), values(place)) for place in range(max(len(labels.cells), len(values.cells)))]
    if not any(target_of(label) in DATE_TARGETS and DAY_AND_TIME.match(value) for label, value in pairs):
        return None
    if any(is_like_a_value(value) for label, value in pairs if not label):
        return None
    return GridLine(labels.number, [f"{label}: {value}" if label and value else value for label, value in pairs])
