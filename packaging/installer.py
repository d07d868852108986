"""Freeze the app, try it, and make this system's installer. `dev.py build` runs this, having installed its tools."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from deb import make_deb
from icons import write_icons
from licensing import MissingLicence, notices
from places import BUILD, DIST, FROZEN, ICONS, NOTICES, PACKAGING, PROGRAM, ROOT, VERSION
from trying import AppFailed, try_app

from screener.practice import play_ahead


def freeze() -> None:
    write_icons(ICONS)
    play_ahead()
    NOTICES.write_text(notices(), encoding="utf-8")
    folders: list[str | Path] = ["--workpath", BUILD / "pyinstaller", "--distpath", DIST]
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN", *folders]
    subprocess.run([*command, PACKAGING / "screener.spec"], check=True)


def make_installer() -> Path | None:
    if sys.platform == "win32":
        return _make_setup()
    if sys.platform == "darwin":
        return _make_disk_image()
    if shutil.which("dpkg-shlibdeps"):
        return make_deb()
    print("No .deb was made: that takes Debian or Ubuntu.", file=sys.stderr)
    return None


def _make_setup() -> Path | None:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Inno Setup 6")
    compiler = shutil.which("ISCC") or shutil.which("ISCC", path=usual)
    if not compiler:
        print("No installer was made: install Inno Setup 6, or put its ISCC on the PATH.", file=sys.stderr)
        return None
    script = PACKAGING / "windows" / "screener.iss"
    subprocess.run([compiler, "/Qp", f"/DVersion={VERSION}", f"/DRoot={ROOT}", script], check=True)
    return DIST / f"screener-{VERSION}-setup.exe"


def _make_disk_image() -> Path:
    folder, image = BUILD / "dmg", DIST / f"screener-{VERSION}-{platform.machine()}.dmg"
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(FROZEN, folder / FROZEN.name, symlinks=True)
    shutil.copy(NOTICES, folder)
    (folder / "Applications").symlink_to("/Applications")
    options = ["-volname", "Screener", "-format", "UDZO", "-ov"]
    subprocess.run(["hdiutil", "create", *options, "-srcfolder", folder, image], check=True)
    return image


def main() -> int:
    try:
        print("Freezing the app. This takes a minute or two.", flush=True)
        freeze()
        try_app(PROGRAM)
        installer = make_installer()
    except (AppFailed, MissingLicence) as error:
        print(error, file=sys.stderr)
    except subprocess.CalledProcessError as error:
        print(f"{Path(error.cmd[0]).name} failed. The cause is printed above.", file=sys.stderr)
    else:
        print(*(f"Made {made}" for made in (FROZEN, installer) if made), sep="\n")
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
