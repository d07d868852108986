"""What the laboratory would learn from the report that is being typed, shown before it is saved."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QSizePolicy, QWidget

from criteria.base.messages import joined, listed, tr, trn
from criteria.catalog.facts import Fact
from screener.actions.laboratories import differences
from screener.site.laboratories import FEMALE, KnownTest, Laboratory, Sighting, taught
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import column
from ui.kit.widgets.text import no_mnemonic, plain_tooltip, proper_units
from ui.pages.candidate.field import Note

_MOST_SHOWN = 3


class Lessons(QWidget):
    """What the laboratory lacks is kept unless the user says no. What it knows is changed only if they say yes."""

    def __init__(self) -> None:
        super().__init__()
        self.learn, self.change = CheckBox(tr("Remember for this laboratory"), checked=True), CheckBox("")
        self.change.setText(tr("Change the laboratory's list to match this report"))
        self.change.setAccessibleName(self.change.text())
        self.changes = Note("small")
        self.learn.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self.learn, self.change, self.changes, spacing=0))
        self._agreed_to: object = None
        self.show_lessons(None, [], "", {})

    def show_lessons(
        self, laboratory: Laboratory | None, seen: Sequence[Sighting], sex: str, facts: Mapping[str, Fact]
    ) -> None:
        known = laboratory or Laboratory("")
        seen = seen if laboratory and not laboratory.is_retired else []
        added, changed = (taught(known, seen, sex, may_change=may_change) for may_change in (False, True))
        self.learn.setVisible(added != known)
        what = listed(_gains(known, added, sex))
        self.learn.setText(no_mnemonic(tr("Remember for {name}: {what}", name=known.name, what=what)))
        self.learn.setToolTip(plain_tooltip(proper_units("\n".join(map(str, differences(added, known, facts))))))
        old, new = list(differences(added, changed, facts)), list(differences(changed, added, facts))
        if (known.name, new) != self._agreed_to:
            self._agreed_to = known.name, new
            self.change.setChecked(False)  # A yes to one change is no yes to another.
        self.change.setVisible(changed != added)
        pairs = [proper_units(f"{was} → {now}") for was, now in zip(old, new, strict=False)]
        more = len(pairs) - _MOST_SHOWN
        rest = trn("{count} more", "{count} more", more) if more > 0 else None
        self.changes.say(str(joined("semicolon", [*pairs[:_MOST_SHOWN], rest])))
        self.changes.setToolTip(plain_tooltip("\n".join(pairs)))


def _gains(known: Laboratory, added: Laboratory, sex: str) -> list[str]:
    units = sum(bool(test.unit) for key, test in added.tests.items() if key not in known.tests)
    ranges = sum(
        bool(test.ranges.get(sex)) and not known.tests.get(key, KnownTest("")).ranges.get(sex)
        for key, test in added.tests.items()
    )
    of_women = trn("{count} range for women", "{count} ranges for women", ranges)
    of_men = trn("{count} range for men", "{count} ranges for men", ranges)
    gains = [
        trn("{count} unit", "{count} units", units) if units else "",
        (of_women if sex == FEMALE else of_men) if ranges else "",
        tr("the order of tests") if added.orders != known.orders else "",
    ]
    return list(filter(None, gains)) or [tr("which tests have no range")]
