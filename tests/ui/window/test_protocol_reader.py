import pytest

from tests.ui.window.driving import LEUKEMIA, LUPUS, dialog, fill, press


@pytest.mark.parametrize("trial", [LEUKEMIA, LUPUS])
def test_every_criterion_can_be_read_with_no_candidate(desk, trial):
    desk.go_to("protocols")
    page, criteria = desk.page, list(desk.workspace.protocols.get(trial).criteria.values())
    page.trial.choose(trial)
    shown = " ".join(page.text.toPlainText().split())
    assert [each.code for each in criteria if " ".join(each.wording.split()) not in shown] == []
    fill(page, {"Search": criteria[-1].code})
    assert criteria[-1].title in page.text.toPlainText()
    assert criteria[0].wording not in page.text.toPlainText()
    press(page, "Blank worksheet")
    assert dialog().windowTitle().startswith("Blank worksheet")
