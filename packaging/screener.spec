# PyInstaller runs this, with Analysis, EXE and the rest already defined. Start it by `python3 packaging/dev.py build`.
import sys

sys.path.insert(0, SPECPATH)

import contents
from places import ICONS, PACKAGING, ROOT, VERSION

analysis = Analysis(
    [str(PACKAGING / "launch.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules(),
    datas=contents.data_files(),
    excludes=contents.unwanted_modules(),
    # Screener notices an upgrade by hashing the source of these two packages, so the source must be there.
    module_collection_mode={"criteria": "pyz+py", "screener": "pyz+py"},
)
if sys.platform == "linux":
    # The system's own get its security updates and match its drivers and fonts. The .deb depends on them.
    analysis.exclude_system_libraries()
binaries = [entry for entry in analysis.binaries if contents.is_wanted(entry[0])]
datas = [entry for entry in analysis.datas if contents.is_wanted(entry[0])]
archive = PYZ(analysis.pure)


def program(name, *, console):
    icon = str(ICONS / "screener.ico") if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# On macOS a program without a console still prints in a terminal. On Windows it cannot, so there are two.
programs = [program("screener", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("screener-window", console=False))

# A folder and not one file: it starts sooner, and Qt's libraries stay replaceable, as their licence asks.
folder = COLLECT(*programs, binaries, datas, name="screener", upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Screener.app",
        icon=str(ICONS / "screener.icns"),
        bundle_identifier="app.screener.Screener",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "LSApplicationCategoryType": "public.app-category.medical",
            "NSPrincipalClass": "NSApplication",
            "NSRequiresAquaSystemAppearance": False,
        },
    )
