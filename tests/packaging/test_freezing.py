"""What the build decides before PyInstaller runs. `dev.py build` tries the frozen app itself."""

import re
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

from screener.base import notices
from tests.packaging.conftest import ROOT


def test_every_file_is_taken_as_a_module_or_as_data(script):
    contents = script("contents")
    modules, data = set(contents.modules()), {Path(file) for file, _ in contents.data_files()}
    for file in contents.own_files():
        name = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        assert name in modules or ROOT / file in data or file.name == "__main__.py"
    assert ROOT / "screener" / "store" / "migrations" / "env.py" in data
    assert {"alembic.op", "alembic.context"} <= modules


def test_development_tools_are_left_out_and_dependencies_are_not(script):
    unwanted = set(script("contents").unwanted_modules())
    assert {"mypy", "pytest", "hypothesis", "readline"} <= unwanted
    assert unwanted.isdisjoint({"screener", "ui", "criteria", "yaml", "PySide6", "shiboken6", "markupsafe"})


@pytest.mark.parametrize(
    ("path", "is_wanted"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", True),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("PySide6/Qt/lib/libQt6VirtualKeyboard.so.6", False),
        ("libQt6Quick.so.6", False),
        ("PySide6/Qt/plugins/platforms/libqoffscreen.so", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so", False),
        ("PySide6\\Qt6Core.dll", True),
        ("PySide6\\QtGui.pyd", True),
        ("PySide6\\Qt6Qml.dll", False),
        ("PySide6\\plugins\\platforms\\qwindows.dll", True),
        ("PySide6\\plugins\\tls\\qschannelbackend.dll", False),
        ("PySide6/Qt/lib/QtSvg.framework/Versions/A/QtSvg", True),
        ("PySide6/Qt/lib/QtQuick.framework/Versions/A/Resources/Info.plist", False),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("criteria/language/grammar.lark", True),
        ("screener-1.0.dist-info/METADATA", True),
        ("screener-1.0.dist-info/direct_url.json", False),
    ],
)
def test_only_the_parts_of_qt_in_use_are_taken(script, path, is_wanted):
    assert script("contents").is_wanted(path) is is_wanted


def test_every_part_of_qt_that_the_window_imports_is_taken(script):
    sources = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "ui").rglob("*.py"))
    imported = set(re.findall(r"PySide6\.Qt(\w+)", sources))
    assert "Widgets" in imported
    assert imported <= script("contents").QT_MODULES, "check its licence, then add it to QT_MODULES"


def test_the_notices_hold_each_licence(script):
    text = script("licensing").notices()
    assert all(f"{each.name} {each.version}" in text for each in notices.libraries())
    for words in ("GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE", "ZETETIC", "PYTHON SOFTWARE"):
        assert words in text
    assert "{version}" not in text


def test_a_library_without_a_licence_stops_the_build(script, monkeypatch):
    licensing = script("licensing")
    monkeypatch.setattr(licensing, "licence_texts", lambda library: [] if library.name == "lark" else ["text"])
    with pytest.raises(licensing.MissingLicence, match="with lark"):
        licensing.notices()


@pytest.mark.parametrize(("name", "sizes"), [("screener.ico", {16, 48, 256}), ("screener.icns", {32, 512, 1024})])
def test_the_icons_can_be_read_at_each_size(script, qapp, tmp_path, name, sizes):
    script("icons").write_icons(tmp_path)
    reader, images = QImageReader(str(tmp_path / name)), []
    for index in range(reader.imageCount()):
        reader.jumpToImage(index)
        images.append(reader.read())
    assert sizes <= {image.width() for image in images}
    assert all(image.pixelColor(image.width() // 2, image.height() // 8).alpha() == 255 for image in images)


@pytest.mark.skipif(sys.platform == "win32", reason="it makes links, and sets modes")
def test_the_debs_command_menu_entry_and_icon_lead_to_one_another(script, tmp_path, monkeypatch):
    deb, frozen, tree = script("deb"), tmp_path / "frozen", tmp_path / "tree"
    frozen.mkdir(mode=0o700)
    (frozen / "screener").touch(mode=0o700)
    script("icons").write_icons(tmp_path)
    monkeypatch.setattr(deb, "ICONS", tmp_path)
    monkeypatch.setattr(deb, "NOTICES", frozen / "screener")
    app = deb.lay_out(tree, frozen)
    entry = dict(re.findall(r"(\w+)=(.*)", (tree / "usr/share/applications/screener.desktop").read_text("utf-8")))
    assert (tree / "usr/bin" / entry["Exec"]).resolve() == (app / "screener").resolve()
    assert (tree / f"usr/share/icons/hicolor/48x48/apps/{entry['Icon']}.png").is_file()
    assert {path.stat().st_mode & 0o777 for path in (app, app / "screener")} == {0o755}


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for the app is a shell script")
def test_an_app_that_fails_its_self_test_stops_the_build(script, tmp_path):
    trying, app = script("trying"), tmp_path / "screener"
    app.write_text("#!/bin/sh\nexit 1\n", encoding="utf-8")
    app.chmod(0o755)
    with pytest.raises(trying.AppFailed, match="`selftest` ended with status 1"):
        trying.try_app(app)
