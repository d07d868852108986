"""Reports in random layouts, with what each truly says."""

import random
import textwrap

from tests.printed import Paper, pdf, width_of

# Each test has its key, or None if it only resembles one that has, and its unit, range and usual results.
TESTS = [
    ("alt", "Alanine aminotransferase", "U/L", "7-40", (5, 900, 0)),
    ("ast", "AST", "U/L", "13-35", (5, 900, 0)),
    ("creatinine", "Creatinine", "mg/dL", "0.57-1.00", (0.3, 6, 2)),
    ("total_bilirubin", "Total bilirubin", "mg/dL", "0.2-1.2", (0.2, 12, 1)),
    ("direct_bilirubin", "Bilirubin direct", "mg/dL", "0.0-0.3", (0.2, 12, 1)),
    (None, "Indirect Bilirubin", "mg/dL", "0.0-0.9", (0.2, 12, 1)),
    (None, "Random spot Urine Creatinine", "mg/dL", "20-300", (1, 9, 1)),
    (None, "Creatinine Whole Body Clearance", "mg/dL", "20-300", (1, 9, 1)),
    (None, "Creatinine kinase MB", "U/L", "0-25", (5, 90, 0)),
    (None, "Sodium", "mmol/L", "136-145", (120, 160, 0)),
    ("hbsag", "Hepatitis B surface antigen", "", "Negative", None),
    ("hcv_antibody", "HCV antibody", "", "Negative", None),
]
WORDS = {"Negative": "negative", "Positive": "positive", "Not detected": "negative", "Non reactive": "negative"}
HEADINGS = {
    "test": "Test name",
    "value": "Result",
    "earlier": "Previous result",
    "flag": "Flag",
    "unit": "Unit",
    "range": "Reference range",
}


def _result(chance, usual):
    return f"{chance.uniform(*usual[:2]):.{usual[2]}f}" if usual else chance.choice(list(WORDS))


def random_report(seed):
    """The PDF, and the result that it gives for each key, in the words of `outcomes.values`."""
    chance, truth = random.Random(seed), {}
    others = [each for each in ("earlier", "flag", "unit", "range") if each == "unit" or chance.random() < 0.6]
    order = ["test", *chance.sample(["value", *others], len(others) + 1)]
    rows = [{each: HEADINGS[each] for each in order}]
    for key, name, unit, limits, usual in chance.sample(TESTS, chance.randint(2, len(TESTS))):
        value = _result(chance, usual) if chance.random() < 0.85 else ""
        earlier = _result(chance, usual) if chance.random() < 0.6 else ""
        flag = "H" if usual and value and chance.random() < 0.2 else ""
        rows.append({"test": name, "value": value, "earlier": earlier, "flag": flag, "unit": unit, "range": limits})
        if key and value:
            truth[key] = WORDS.get(value, value)
    return pdf(*_Layout(chance, order).papers(rows)), truth


class _Layout:
    def __init__(self, chance, order):
        self.chance, self.order, self.size = chance, order, chance.choice([7, 8, 9])
        self.letters = {each: chance.randint(16, 28) if each == "test" else chance.randint(9, 15) for each in order}
        self.sides = {each: chance.choice(["left", "left", "center", "right"]) for each in order}
        self.heading_sides = chance.choice(
            [self.sides, self.sides, *(dict.fromkeys(order, s) for s in ("left", "center"))]
        )
        self.sink = chance.choice([0, 0, 0.5, 1])  # How far down its row a short cell stands.
        self.rules = chance.choice(["", "", "rows", "grid", "shades"])
        self.drawing = chance.choice(["cell", "cell", "line", "column"])
        self.padding, self.repeats = chance.choice([0, 2, 5]), chance.random() < 0.5
        self.edges = [20]
        for each in order:
            self.edges.append(self.edges[-1] + width_of("x" * self.letters[each], self.size) + self.size)

    def papers(self, rows):
        turn = self.chance.randint(2, 2 * len(rows))
        yield self._paper(rows[:turn], True).row(40, ["Name: Pat Test", "Collected: 2026-03-05"])
        if rows[turn:]:
            yield self._paper(rows[:1] * self.repeats + rows[turn:], self.repeats)

    def _paper(self, rows, is_headed):
        paper, top, pieces, step = Paper(), 80, [], 1.2 * self.size
        for number, row in enumerate(rows):
            cells = [textwrap.wrap(row[each], self.letters[each]) for each in self.order]
            height = max(map(len, cells))
            sides = self.heading_sides if is_headed and not number else self.sides
            for column, (each, cell) in enumerate(zip(self.order, cells, strict=True)):
                left, right = self.edges[column] + self.size / 2, self.edges[column + 1] - self.size / 2
                x = {"left": left, "center": (left + right) / 2, "right": right}[sides[each]]
                first = top + self.padding / 2 + 0.9 * self.size + (height - len(cell)) * self.sink * step
                pieces += [(column, x, first + at * step, text, sides[each]) for at, text in enumerate(cell)]
            bottom = top + height * step + self.padding
            self._rule(paper, top, bottom, number)
            top = bottom
        keys = {"cell": lambda _: 0, "line": lambda piece: round(piece[2]), "column": lambda piece: piece[0]}
        for _, x, y, text, side in sorted(pieces, key=keys[self.drawing]):
            paper.text(x, y, text, self.size, side)
        return paper.text(300, 800, "Example Hospital", self.size)

    def _rule(self, paper, top, bottom, number):
        if self.rules in ("rows", "grid"):
            paper.line(self.edges[0], bottom, self.edges[-1], bottom)
        for x in self.edges if self.rules == "grid" else ():
            paper.line(x, top, x, bottom)
        if self.rules == "shades" and number % 2:
            paper.fill(self.edges[0], top, self.edges[-1], bottom)
