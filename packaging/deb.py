"""The frozen app as a package for Debian and Ubuntu."""

import os
import shutil
import subprocess
from pathlib import Path

from icons import SIZES
from places import BUILD, DIST, FROZEN, ICONS, NOTICES, PACKAGING, VERSION

# Qt goes without this plugin where GTK is not installed, so the package need not bring GTK in.
OPTIONAL_PLUGIN = "libqgtk3.so"


def make_deb() -> Path:
    work = BUILD / "deb"
    shutil.rmtree(work, ignore_errors=True)
    tree = work / "debian" / "screener"
    app = lay_out(tree, FROZEN)
    architecture = _output("dpkg", "--print-architecture")
    control = (PACKAGING / "linux" / "control").read_text(encoding="utf-8")
    control = control.format(
        version=VERSION,
        architecture=architecture,
        maintainer=f"{os.environ.get('DEBFULLNAME', 'Screener')} <{os.environ.get('DEBEMAIL', 'root@localhost')}>",
        kilobytes=sum(file.stat().st_size for file in _files(tree)) // 1024,
        libraries=_system_libraries(work, app),
    )
    (tree / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    deb = DIST / f"screener_{VERSION}_{architecture}.deb"
    _output("dpkg-deb", "--root-owner-group", "-Zzstd", "-z12", "--build", tree, deb)
    return deb


def lay_out(tree: Path, frozen: Path) -> Path:
    """Returns the app's own folder."""
    app, share = tree / "usr" / "lib" / "screener", tree / "usr" / "share"
    shutil.copytree(frozen, app, symlinks=True)
    copies = {
        "applications/screener.desktop": PACKAGING / "linux" / "screener.desktop",
        "doc/screener/copyright": NOTICES,
        "icons/hicolor/scalable/apps/screener.svg": ICONS / "screener.svg",
        **{f"icons/hicolor/{size}x{size}/apps/screener.png": ICONS / f"{size}.png" for size in SIZES},
    }
    for name, source in copies.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, share / name)
    (tree / "DEBIAN").mkdir()
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "screener").symlink_to("../lib/screener/screener")
    # Whatever the builder's umask was.
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == app / "screener" else 0o644)
    return app


def _system_libraries(work: Path, app: Path) -> str:
    """The packages, with their oldest versions, that hold what the programs link to. It fails if one is not found."""
    linked = [file for file in _files(app) if _is_elf(file) and file.name != OPTIONAL_PLUGIN]
    (work / "debian" / "control").write_text(
        "Source: screener\n\nPackage: screener\nArchitecture: any\n", encoding="utf-8"
    )
    found = _output("dpkg-shlibdeps", "-O", "--warnings=0", f"-l{app / '_internal'}", *linked, folder=work)
    return found.removeprefix("shlibs:Depends=")


def _files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink()]


def _is_elf(file: Path) -> bool:
    with file.open("rb") as content:
        return content.read(4) == b"\x7fELF"


def _output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
