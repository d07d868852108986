"""Builds small PDFs as a laboratory's system would, with no library.

    report([["ALT", "31", "U/L", "7-40"]])                     # A whole report, as bytes.
    pdf(Paper().text(40, 60, "Anything").line(40, 64, 200, 64))  # Or draw each page yourself.

Positions are in points from the top left corner, and y is the baseline. Any character can be written. Each is half as
wide as it is high, or as wide if it is Chinese. The font is a narrowed Courier, which is alike on every computer.
Characters that it lacks are drawn as a stand-in.
"""

import math

HEADINGS = ("Test", "Result", "Unit", "Reference range")
HEAD = (("Name: Pat Test", "MRN: 00481", "DOB: 1995-06-20"), ("Collected: 2026-03-05 08:30",))
LEFTS = (40, 220, 300, 380, 480)
WIDTH, HEIGHT = 595, 842
_STAND_INS = {False: "/x", True: "/H"}


def _is_wide(char):
    return ord(char) >= 0x2E80


def width_of(text, size=10):
    return sum(size if _is_wide(char) else size / 2 for char in text)


class Paper:
    """One page. `entries` go into its dictionary as they are, such as "/Rotate 90"."""

    def __init__(self, entries=""):
        self.entries, self.parts, self.annotations = entries, [], []

    def raw(self, operators):
        self.parts.append(operators)
        return self

    def text(self, x, y, text, size=10, align="left", angle=0, bold=False, state=""):
        """`state` holds PDF operators, such as "3 Tr" for invisible text."""
        x -= width_of(text, size) * {"left": 0, "center": 0.5, "right": 1}[align]
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        self.raw(f"q {state} BT 83.333 Tz /{'B' if bold else 'F'} {size} Tf {cos:.4f} {sin:.4f} {-sin:.4f} {cos:.4f}")
        return self.raw(f"{x:.2f} {HEIGHT - y:.2f} Tm").raw([text]).raw("Tj ET Q")

    def row(self, y, cells, lefts=LEFTS, **style):
        for x, cell in zip(lefts, cells, strict=False):
            for down, piece in enumerate(cell.split("\n")):
                if piece:
                    self.text(x, y + 11.5 * down, piece, **style)
        return self

    def table(self, y, rows, lefts=LEFTS, **style):
        for cells in rows:
            self.row(y, cells, lefts, **style)
            y += 16 + 11.5 * max((cell.count("\n") for cell in cells), default=0)
        return self

    def line(self, x0, y0, x1, y1):
        return self.raw(f"q 0.5 w {x0} {HEIGHT - y0} m {x1} {HEIGHT - y1} l S Q")

    def fill(self, left, top, right, bottom, gray=0.9):
        return self.raw(f"q {gray} g {left} {HEIGHT - bottom} {right - left} {bottom - top} re f Q")

    def scan(self):
        """Covers the page with a picture."""
        return self.raw(f"q {WIDTH} 0 0 {HEIGHT} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID F8> EI Q")

    def annotate(self, left, top, right, bottom, entries):
        self.annotations.append(f"<< /Type /Annot /Rect [{left} {HEIGHT - bottom} {right} {HEIGHT - top}] {entries} >>")
        return self


def report_page(rows, head=HEAD, headings=HEADINGS, foot=(), lefts=LEFTS):
    """The headings are at y = 120, and the first row at y = 136."""
    paper = Paper().text(40, 40, "Example Hospital Laboratory", 14).table(64, head, (40, 220, 400))
    return paper.table(120, [headings, *rows], lefts).table(780, foot, (40, 220, 400))


def report(rows, **parts):
    return pdf(report_page(rows, **parts))


def pdf(*papers, trailer=""):
    used = {char for paper in papers for part in paper.parts if isinstance(part, list) for char in part[0]}
    extra = dict(zip(sorted(char for char in used if not char.isascii()), range(128, 256), strict=False))
    codes = {chr(code): code for code in range(32, 127)} | extra
    widths = " ".join(["600"] * 96 + [str(int(width_of(char, 1200))) for char in extra])
    names = " ".join(_STAND_INS[_is_wide(char)] for char in extra)
    meanings = "".join(f"1 beginbfchar <{code:02X}> <{ord(char):04X}> endbfchar\n" for char, code in codes.items())
    font = (
        f"/Type /Font /Subtype /Type1 /FirstChar 32 /LastChar {127 + len(extra)} /Widths [{widths}] /ToUnicode 5 0 R "
        f"/Encoding << /BaseEncoding /WinAnsiEncoding /Differences [128 {names}] >>"
    )
    kids = " ".join(f"{6 + 2 * place} 0 R" for place in range(len(papers)))
    form = "/AcroForm << /Fields [] /DA (/F 10 Tf) /DR << /Font << /F 3 0 R >> >> >>"
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {form} >>",
        f"<< /Type /Pages /Count {len(papers)} /Kids [{kids}] >>",
        f"<< {font} /BaseFont /Courier >>",
        f"<< {font} /BaseFont /Courier-Bold >>",
        _stream(f"begincmap 1 begincodespacerange <00> <FF> endcodespacerange\n{meanings}endcmap"),
    ]
    for paper in papers:
        drawn = (f"<{bytes(map(codes.get, p[0])).hex()}>" if isinstance(p, list) else p for p in paper.parts)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {WIDTH} {HEIGHT}] /Contents {len(objects) + 2} 0 R "
            f"/Resources <</Font <</F 3 0 R /B 4 0 R>> >> /Annots [{' '.join(paper.annotations)}] {paper.entries} >>",
            _stream("\n".join(drawn)),
        ]
    body, offsets = "%PDF-1.7\n", []
    for number, each in enumerate(objects, 1):
        offsets.append(f"{len(body):010} 00000 n \n")
        body += f"{number} 0 obj\n{each}\nendobj\n"
    size = len(objects) + 1
    table = f"xref\n0 {size}\n0000000000 65535 f \n{''.join(offsets)}"
    return f"{body}{table}trailer << /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def _stream(content):
    return f"<< /Length {len(content)} >>\nstream\n{content}\nendstream"
