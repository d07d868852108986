"""Keys pressed for a complete screening, from New referral to an eligible verdict.

    python -m tests.benchmarks.keystrokes

The typist knows no shortcut. They copy what the chart says into whichever control has the focus, unless it is there
already, and press Enter.
"""

import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from criteria.base.statuses import Verdict
from tests.ui.candidate.clinic import B_ALL, LUPUS, Clinic, focused, press, type_keys
from ui.kit.editors.choices import ChoiceButtons
from ui.kit.editors.input_group import InputGroup
from ui.shell.main_window import MainWindow

CONSENT = {"Date signed": "t", "Form version": "2.0"}
BUTTONS = ("Consent: Record consent…", "Confirm the list is complete")
PRESENT = ("arthritis", "rash", "alopecia", "low_complement")


def report(source, **results):
    """Each result is its value, or its value, unit and upper limit."""
    parts = {key: dict(zip(("value", "unit", "high"), text.split("|"), strict=False)) for key, text in results.items()}
    return {key: [{**texts, "date": "t-1", "source": source}] for key, texts in parts.items()}


def answers(**values):
    return {key: [{"value": value}] for key, value in values.items()}


# By field, the rows to type. A question that is not named here is answered no.
CHARTS = {
    B_ALL: {
        "screening": [{"date": "t", "state": "d"}],
        **answers(birth_date="1990-02-14", sex="m", leukemia_type="b", prior_lines="2", ecog="1", dyspnea_grade="0"),
        **answers(fit_for_apheresis="y"),
        **report("Visit", weight="70|k", spo2_room_air="97"),
        **report("BM 88", cd19="pos", marrow_blasts="62"),
        **report("Lab 4471", ast="31|u|40", alt="38|u|40", total_bilirubin="0.7|m|1.2", creatinine="0.8|mg|1.1"),
        **report("Lab 4471", inr="1.1", aptt="30||38"),
        **report("Lab 4472", hbsag="neg", hcv_antibody="neg", ebv_dna="neg", cmv_dna="neg"),
    },
    LUPUS: {
        "screening": [{"date": "t", "state": "d"}],
        "apheresis": [{"date": "t+13"}],
        "lymphodepletion": [{"date": "t+36"}],
        "infusion": [{"date": "t+41"}],
        **answers(birth_date="1998-07-21", sex="f", meets_acr_1997="y", meets_eular_acr_2019="y"),
        **answers(sle_diagnosis_date="2019", regimen_stable_since="2025-10-01"),
        "sledai": [{"date": "t", "source": "Visit", **{f"item {item}": "y" for item in PRESENT}}],
        **report("Lab 4471", creatinine="0.8|mg|1.1", proteinuria_24h="1879|m"),
        **report("Lab 4472", ana="1:320"),
        "medications": [
            {"order": "prednisone 15mg po qd", "start": "2025-10-01", "stop": "o"},
            {"order": "hydroxychloroquine", "start": "2019", "stop": "o"},
            {"order": "azathioprine", "start": "2023", "stop": "o"},
        ],
    },
}


class Typist:
    def __init__(self, window, chart):
        self.window, self.chart = window, chart
        self.keys = Counter()

    def type(self, text, purpose="content"):
        self.keys[purpose] += len(text)
        type_keys(text)

    def move(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.keys["moving"] += 1
        press(key, modifier)

    def screen(self, trial):
        self.move(Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
        while QApplication.activeModalWidget() is None:
            QApplication.processEvents()
        while trial not in focused().accessibleName():
            self.move(Qt.Key.Key_Down)
        self.type(" ")
        self.move(Qt.Key.Key_Return)
        page = self.window.desk.candidate
        while page.record.assessment.verdict is not Verdict.ELIGIBLE:
            assert self.keys.total() < 1000, f"Still needed: {page.record.needed}"
            self._go_on(page)
        self.window.desk.go_to("worklist")

    def _go_on(self, page):
        control = focused()
        if (name := control.accessibleName()) in CONSENT:
            self.type(CONSENT[name])
            self.move(Qt.Key.Key_Return if name == list(CONSENT)[-1] else Qt.Key.Key_Tab)
        elif name in BUTTONS:
            self.type(" ")
        elif keys := self._keys_for(page, control):
            self.type(keys)
            if not isinstance(control, ChoiceButtons):
                self.move(Qt.Key.Key_Return)
        else:
            self.move(Qt.Key.Key_F8 if control is page.header.print else Qt.Key.Key_Return)

    def _keys_for(self, page, control):
        field = next((field for field in page.form.fields.values() if field.has_focus), None)
        editor = getattr(field, "editor", None)
        if not isinstance(editor, InputGroup) or control not in editor.controls.values():
            return ""
        key = next(key for key, each in editor.controls.items() if each is control)
        rows = self.chart.get(field.key, [])[len(page.record.medications) if field.key == "medications" else 0 :]
        wanted = rows[0].get(key, "") if rows else ""
        if isinstance(control, ChoiceButtons):
            return "" if control.text() or (key == "state" and not wanted) else wanted or "n"
        return wanted if not control.text() or (key == "source" and control.text() != wanted) else ""


def count_keys(folder, trial):
    clinic = Clinic(folder / trial)
    window = MainWindow(clinic.folder, folder / "practice")
    window.show()
    window.enter(clinic.workspace)
    focused()
    typist = Typist(window, CHARTS[trial])
    try:
        typist.screen(trial)
    finally:
        window.close()
    return typist.keys


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    with TemporaryDirectory() as folder:
        for trial in CHARTS:
            keys = count_keys(Path(folder), trial)
            print(f"{trial}: {keys.total()} keys, of which {keys['moving']} only move on")
    app.quit()


if __name__ == "__main__":
    main()
