import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from screener.base.errors import DiskFull
from tests.ui.window.driving import dialog, press, words
from ui.kit import theme
from ui.pages.protocols.rich_text import Reader
from ui.shell import app, crash
from ui.shell.main_window import MainWindow


@pytest.mark.parametrize(("practice", "expected"), [(False, "Set up this workstation"), (True, "PRACTICE")])
def test_run_opens_the_window(qapp, monkeypatch, practice, expected):
    seen = []

    def look_and_quit(_):
        (window,) = [each for each in qapp.topLevelWidgets() if isinstance(each, MainWindow) and each.isVisible()]
        seen.append(words(window))
        return 0 if window.close() else 1

    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(QApplication, "exec", look_and_quit)
    assert app.run(practice=practice) == 0
    assert expected in seen[0]


def test_an_unexpected_error_is_told_calmly_and_logged_without_its_text(window, desk, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crash.install(log := tmp_path / "errors.log", window.tell)
    name = "Ada " + "Secret"
    try:
        try:
            int(name)
        except ValueError as cause:
            raise KeyError(name) from cause
    except KeyError:
        sys.excepthook(*sys.exc_info())
    assert "What was saved before it is safe" in window.notice.text()
    written = log.read_text(encoding="utf-8")
    assert all(part in written for part in ("KeyError", "ValueError", "test_app.py"))
    assert "Secret" not in written + window.notice.text()
    press(desk, "New referral")
    sys.excepthook(DiskFull, DiskFull(), None)
    assert "disk is full" in dialog().error.text()


def test_an_error_is_still_told_when_the_log_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert crash.report(ValueError(), tmp_path / "file" / "errors.log").endswith("is safe.")


def test_the_theme_follows_the_system(qapp):
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    in_the_dark = theme.colors()
    qapp.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Light)
    assert (in_the_dark, theme.colors()) == (theme.DARK, theme.LIGHT)


def test_a_protocol_that_was_out_of_sight_takes_the_new_scheme(qapp, desk):
    desk.go_to("protocols")
    reader = next(each for each in desk.page.findChildren(Reader) if each.isVisible())
    desk.go_to("worklist")
    try:
        theme.apply(qapp, Qt.ColorScheme.Dark)
        desk.go_to("protocols")
        assert theme.DARK.muted in reader.toHtml() and theme.LIGHT.muted not in reader.toHtml()
    finally:
        theme.apply(qapp, Qt.ColorScheme.Light)


def luminance(color):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(color).getRgbF()[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("colors", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(colors):
    grounds = (colors.window, colors.surface, colors.selection)
    pairs = [(ink, ground) for ink in (colors.text, colors.muted, colors.accent) for ground in grounds]
    for pair in (*pairs, *colors.tones.values(), ("white", colors.button)):
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair
