"""Run, test, check and build Screener from a clone, with nothing installed but Python 3.11 or newer.

usage: python3 packaging/dev.py COMMAND [ARGS]

  run [ARGS]     start Screener; ARGS go to `screener`, as in `run check case.yaml`
  test [ARGS]    run the tests, with no display needed; ARGS go to pytest
  check          run ruff, mypy and import-linter
  build          make the frozen app and this system's installer in dist/, and try the app
  pin [ARGS]     rewrite packaging/requirements*.txt from pyproject.toml; ARGS go to uv, as in `pin --upgrade`

The first use makes .venv and installs the pinned dependencies. On Debian and Ubuntu it also installs the libraries,
fonts and build tools that are lacking, or prints the command when that would take a password.
"""

# An old Python has to get as far as the version check, so this file uses no syntax or top-level import newer than 3.7.
from __future__ import annotations

import contextlib
import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
PYPROJECT = ROOT / "pyproject.toml"
PINS = ROOT / "packaging" / "requirements.txt"
BUILD_PINS = ROOT / "packaging" / "requirements-build.txt"
VENV = ROOT / ".venv"

# What the PySide6 wheel links to and does not bundle, with the Debian package that holds it.
QT_LIBRARIES = {
    # Any use of Qt, offscreen included.
    "libdbus-1.so.3": "libdbus-1-3",
    "libEGL.so.1": "libegl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libzstd.so.1": "libzstd1",
    # A window on X11. Qt blames xcb-cursor whichever of these is missing.
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-glx.so.0": "libxcb-glx0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    # A window on Wayland.
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libwayland-egl.so.1": "libwayland-egl1",
    # Without it the print dialog opens but lists no printer.
    "libcups.so.2": "libcups2",
}
# Ubuntu 24.04 and Debian 13 added "t64" to these names when time_t grew to 64 bits.
RENAMED_T64 = {"libglib2.0-0", "libcups2"}
# By fontconfig pattern. For a language any font will do; paper is laid out for the widths of Liberation Sans.
FONTS = {":lang=en": "fonts-dejavu-core", "Liberation Sans": "fonts-liberation", ":lang=zh-cn": "fonts-noto-cjk"}
# Programs that make the .deb and try the frozen window, with the Debian package that holds each.
BUILD_TOOLS = {"objdump": "binutils", "dpkg-shlibdeps": "dpkg-dev", "Xvfb": "xvfb", "xdotool": "xdotool"}


class SetupError(Exception):
    """Set-up cannot go on. The message says what to do about it."""


def say(message: str) -> None:
    # Standard output belongs to the command, whose JSON may be going down a pipe.
    print(message, file=sys.stderr, flush=True)


def step(*command: str | Path) -> bool:
    """Run a set-up command, keeping it off the standard input and output that are meant for Screener."""
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, cwd=ROOT).returncode == 0


def ask(*command: str | Path) -> str | None:
    """What a command prints, or None if it fails or is not there."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None


def is_debian() -> bool:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return False
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    return "debian" in family or "ubuntu" in family


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_for_qt() -> list[str]:
    missing = [package for library, package in QT_LIBRARIES.items() if not loads(library)]
    if not shutil.which("fc-list"):
        missing.append("fontconfig")
    return missing + [package for pattern, package in FONTS.items() if not ask("fc-list", pattern)]


def apt_names(packages: Sequence[str]) -> list[str]:
    # Where apt has no lists yet the old name stays, and still installs: each renamed package provides it.
    return [
        f"{name}t64" if name in RENAMED_T64 and ask("apt-cache", "show", f"{name}t64") else name for name in packages
    ]


def root_prefix() -> list[str] | None:
    """What to put before a command to run it as root without asking for a password, or None if nothing will."""
    if sys.platform != "win32" and os.geteuid() == 0:
        return []
    return ["sudo", "-n"] if ask("sudo", "-n", "true") is not None else None


def install_system_packages(packages: Sequence[str], purpose: str) -> bool:
    """Install Debian packages if that is allowed and works; otherwise print the command that will."""
    prefix = root_prefix()
    if prefix is not None:
        say(f"Installing {purpose}: {' '.join(packages)}")
        # A newly started machine often has its automatic updates holding the lock.
        apt = [*prefix, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=180"]
        # One dead third-party source fails the update, and the install may well work all the same.
        step(*apt, "update")
        if step(*apt, "install", "-y", "--no-install-recommends", *apt_names(packages)):
            return True
    sudo = "" if prefix == [] else "sudo "
    command = f"{sudo}apt-get update && {sudo}apt-get install -y {' '.join(apt_names(packages))}"
    say(f"This computer lacks {purpose}. To install what is missing, run:\n\n    {command}\n")
    return False


def prepare_qt() -> None:
    # Going without is not fatal, because checking a case on the command line needs no Qt.
    missing = missing_for_qt() if is_debian() else []
    if missing:
        install_system_packages(missing, "libraries or fonts for the window and for printing")


def tool(name: str) -> Path:
    return VENV / "Scripts" / f"{name}.exe" if sys.platform == "win32" else VENV / "bin" / name


def pip(*arguments: str | Path) -> bool:
    return step(tool("python"), "-m", "pip", "--disable-pip-version-check", *arguments)


def venv_works() -> bool:
    # This also notices that the Python under the environment was removed, or replaced by another version.
    return ask(tool("python"), "-I", "-c", "import pip") is not None


def stamp_file() -> Path:
    return VENV / "screener.stamp"


def read_stamp() -> list[str]:
    """Where the environment was made, then what it was installed from. The second is absent until that has worked."""
    try:
        return stamp_file().read_text(encoding="utf-8", errors="replace").splitlines()
    except FileNotFoundError:
        return []


def wanted_stamp() -> list[str]:
    return [str(VENV), hashlib.sha256(PINS.read_bytes() + PYPROJECT.read_bytes()).hexdigest()]


@contextlib.contextmanager
def setup_lock() -> Iterator[Path]:
    """Make a second command wait, since it would take an environment being made for a half-made one and clear it."""
    VENV.mkdir(exist_ok=True)
    path = VENV / "screener.lock"
    with path.open("a") as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:
                    # Windows stops waiting after ten seconds.
                    if error.errno != errno.EDEADLOCK:
                        raise
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield path


def make_venv(keep: Path) -> None:
    package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    lacks_venv = importlib.util.find_spec("ensurepip") is None and is_debian()
    if lacks_venv and not install_system_packages([package], "Python's venv module"):
        raise SetupError("Screener cannot be set up without it. Install it, then try again.")
    say(f"Making {VENV}")
    for entry in VENV.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry != keep:
            entry.unlink()
    # If this was started from inside the environment, that interpreter has just been deleted.
    if not step(getattr(sys, "_base_executable", sys.executable), "-m", "venv", VENV):
        raise SetupError(f"Could not make {VENV}. The cause is printed above.")


def prepare_venv() -> None:
    wanted = wanted_stamp()
    if read_stamp() == wanted and venv_works():
        return
    with setup_lock() as lock:
        stamp, works = read_stamp(), venv_works()
        if stamp == wanted and works:
            return
        # Scripts hold absolute paths, so a moved environment is as useless as one that pip was interrupted in.
        # One with no stamp was made by hand, and is added to.
        moved_or_half_made = bool(stamp) and (len(stamp) != len(wanted) or stamp[0] != wanted[0])
        if moved_or_half_made or not works:
            make_venv(keep=lock)
        stamp_file().write_text(wanted[0], encoding="utf-8")
        say("Installing the pinned dependencies. This is done once, and takes a minute or two.")
        if not pip("install", "--quiet", "--require-hashes", "--requirement", PINS):
            raise SetupError(
                "Could not install the dependencies. Check the connection and pip's message, then try again."
            )
        # Build isolation would fetch an unpinned build backend.
        if not pip("install", "--quiet", "--no-deps", "--no-build-isolation", "--editable", ROOT):
            raise SetupError("Could not install Screener itself. The cause is printed above.")
        stamp_file().write_text("\n".join(wanted), encoding="utf-8")
        # Without this the practice data only take a few seconds longer to open, so a failure does not stop the set-up.
        step(tool("python"), "-c", "from screener.practice import play_ahead; play_ahead()")
        if not pip("check"):
            say("If pyproject.toml has new dependencies, pin them with: python3 packaging/dev.py pin")


def hand_over(name: str, arguments: Sequence[str]) -> int:
    """Give the terminal to one of the environment's programs, in the user's own working folder."""
    program = tool(name)
    os.environ["PATH"] = os.pathsep.join([str(program.parent), os.environ.get("PATH", os.defpath)])
    if os.name == "posix":
        os.execv(program, [str(program), *arguments])
    # Windows has no real exec: the shell would get its prompt back at once, and never the exit code.
    return subprocess.run([program, *arguments]).returncode


def run(arguments: Sequence[str]) -> int:
    prepare_qt()
    prepare_venv()
    return hand_over("screener", arguments)


def pytest_arguments(arguments: Sequence[str]) -> list[str]:
    # pytest heeds `testpaths` only in the project's root; anywhere else it would collect the user's own folder.
    names_tests = any(
        before not in ("-k", "-m") and Path(argument.partition("::")[0]).exists()
        for before, argument in zip(["", *arguments], arguments)  # noqa: B905
        if not argument.startswith("-")
    )
    return ["-c", str(PYPROJECT), "-n", "auto", *([] if names_tests else [str(ROOT / "tests")]), *arguments]


def test(arguments: Sequence[str]) -> int:
    prepare_qt()
    prepare_venv()
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(ROOT / ".hypothesis"))
    if sys.platform == "win32":
        # The offscreen platform does not find Windows' fonts by itself.
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    return hand_over("pytest", pytest_arguments(arguments))


def check(arguments: Sequence[str]) -> int:
    if arguments:
        raise SetupError(
            "`check` takes no arguments. To check a case file, use: python3 packaging/dev.py run check FILE"
        )
    prepare_venv()
    failed = []
    # All of them run, so that one pass shows everything there is to fix.
    for line in ("ruff check .", "ruff format --check .", "mypy", "lint-imports"):
        say(f"$ {line}")
        name, *options = line.split()
        if subprocess.run([tool(name), *options], cwd=ROOT).returncode != 0:
            failed.append(line)
    say(f"Failed: {'; '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def build(arguments: Sequence[str]) -> int:
    if arguments:
        raise SetupError("`build` takes no arguments.")
    prepare_qt()
    missing = [package for name, package in BUILD_TOOLS.items() if not shutil.which(name)] if is_debian() else []
    # Debian's own Python comes without the shared library that PyInstaller bundles.
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    if is_debian() and sys.base_prefix == "/usr" and not loads(f"libpython{python}.so.1.0"):
        missing.append(f"libpython{python}")
    if missing and not install_system_packages(missing, "tools for building"):
        raise SetupError("Screener cannot be built without them. Install them, then try again.")
    prepare_venv()
    if not pip("install", "--quiet", "--require-hashes", "--requirement", BUILD_PINS):
        raise SetupError("Could not install PyInstaller. Check the connection and pip's message, then try again.")
    return hand_over("python", [str(ROOT / "packaging" / "installer.py")])


def pin(arguments: Sequence[str]) -> int:
    import tomllib

    # The present pins are not installed first: they may be the very thing that is broken.
    with setup_lock() as lock:
        if not venv_works():
            make_venv(keep=lock)
            stamp_file().write_text(str(VENV), encoding="utf-8")
        if not tool("uv").exists() and not pip("install", "--quiet", "uv"):
            raise SetupError("Could not install uv, which works out the pins. The cause is printed above.")
    # hatchling asks for `editables` only when it makes an editable install.
    backend = [*tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["build-system"]["requires"], "editables"]
    command = [str(tool("uv")), "pip", "compile", "-", "--quiet", "--universal", "--generate-hashes", "--no-header"]
    command += ["--python", str(tool("python")), "--python-version", ".".join(map(str, OLDEST_PYTHON)), *arguments]

    def write(pins: Path, names: Sequence[str], *options: str) -> int:
        line = [*command, *options, "--output-file", str(pins)]
        return subprocess.run(line, input="\n".join(names), text=True, cwd=ROOT).returncode

    # Both sets go into the one environment, so they must agree on what they share.
    return write(PINS, backend, "pyproject.toml", "--extra", "dev") or write(
        BUILD_PINS, ["pyinstaller"], "--constraint", PINS.relative_to(ROOT).as_posix()
    )


def main(arguments: Sequence[str]) -> int:
    if tuple(sys.version_info[:2]) < OLDEST_PYTHON:
        oldest = ".".join(map(str, OLDEST_PYTHON))
        say(f"Screener needs Python {oldest} or newer, and this is Python {platform.python_version()}.")
        say(f"Install a newer one and use it instead, as in: python{oldest} packaging/dev.py run")
        return 2
    commands = {"run": run, "test": test, "check": check, "build": build, "pin": pin}
    if arguments and arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if not arguments or arguments[0] not in commands:
        say(f"There is no command {arguments[0]!r}.\n\n{__doc__}" if arguments else str(__doc__))
        return 2
    try:
        return commands[arguments[0]](arguments[1:])
    except SetupError as error:
        say(str(error))
    except OSError as error:
        say(f"{error}\nCheck that you may write to {ROOT}. Deleting {VENV} starts the set-up afresh.")
    except KeyboardInterrupt:
        return 130
    # Not 1, which a script could take for the command's own answer.
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
