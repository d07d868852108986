"""What goes into the frozen app: Screener's packages whole, the libraries that it requires, and little of Qt."""

import ast
import re
from importlib import import_module
from importlib.metadata import distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path

from places import BUILD, NOTICES, PACKAGES, ROOT

from screener.base import notices
from screener.practice import PLAYED_AHEAD

# Each of these is under the LGPL. Some of the wheel's others, which PyInstaller would take, are under the GPL only.
QT_MODULES = {
    *("Core", "Gui", "Widgets", "PrintSupport", "Svg"),
    *("DBus", "OpenGL", "XcbQpa", "WaylandClient", "WlShellIntegration"),
}
# Every plugin of these kinds, and these few of the other kinds.
QT_PLUGINS = re.compile(
    r"(iconengines|platformthemes|printsupport|styles|xcbglintegrations|wayland-[\w-]+-client)/"
    r"|wayland-shell-integration/libxdg-shell"
    r"|platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|imageformats/(lib)?qsvg"
)
# Readline is under the GPL, and none of these is used.
UNUSED_MODULES = ["readline", "curses", "tkinter", "PySide6.QtNetwork"]
# Python imports it by name when the system has no zones of its own. PyInstaller's hook for it collects its files.
ZONE_DATABASE = "tzdata"

_QT_MODULE = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:[./]|$)")


def own_files() -> list[Path]:
    """Relative to the project's root."""
    files = (file.relative_to(ROOT) for package in PACKAGES for file in (ROOT / package).rglob("*") if file.is_file())
    return sorted(file for file in files if not any(part.startswith((".", "__pycache__")) for part in file.parts))


def modules() -> list[str]:
    """All of them, however late or indirectly they are imported."""
    sources = (
        file.parent if file.stem == "__init__" else file.with_suffix("") for file in own_files() if _is_module(file)
    )
    own = [".".join(source.parts) for source in sources if source.name != "__main__"]
    return [*own, *_imported_by_scripts(), ZONE_DATABASE]


def data_files() -> list[tuple[str, str]]:
    """Each file, and the folder that it goes to."""
    files = [(ROOT / file, file.parent) for file in own_files() if not _is_module(file)]
    files.append((NOTICES, Path(notices.BUILT_NOTICES.parent.name)))
    files.append((PLAYED_AHEAD, Path(BUILD.name, PLAYED_AHEAD.name)))
    # For the versions in the self-test.
    for library in (distribution("screener"), *notices.libraries()):
        described = next(file for file in library.files or () if file.match("*.dist-info/METADATA"))
        files.append((Path(str(described.locate())), Path(described.parent)))
    return [(str(file), str(folder)) for file, folder in files]


def unwanted_modules() -> list[str]:
    """Whatever else is installed, so that nothing is bundled that the notices do not name."""
    required = {"screener", *(library.name for library in notices.libraries())}
    others = [module for module, owners in packages_distributions().items() if required.isdisjoint(owners)]
    return [*UNUSED_MODULES, *filter(str.isidentifier, others)]


def is_wanted(destination: str) -> bool:
    path = destination.replace("\\", "/")
    if path.startswith("PySide6/") and "/plugins/" in path:
        return bool(QT_PLUGINS.match(path.partition("/plugins/")[2]))
    if ".dist-info/" in path:
        return path.endswith("/METADATA")  # Others of these files hold the builder's paths.
    if path.endswith("opengl32sw.dll"):
        return False  # Mesa, which comes with Qt for Windows. Widgets are drawn without it.
    module = _QT_MODULE.search(path)
    return module is None or module[1] in QT_MODULES


def _is_module(file: Path) -> bool:
    """A script outside any package, such as a migration, is read from its file and so counts as data."""
    return file.suffix == ".py" and (ROOT / file.parent / "__init__.py").exists()


def _imported_by_scripts() -> list[str]:
    """PyInstaller does not look into data."""
    scripts = [ROOT / file for file in own_files() if file.suffix == ".py" and not _is_module(file)]
    names = []
    for node in (node for script in scripts for node in ast.walk(ast.parse(script.read_bytes()))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *_submodules(node.module, [alias.name for alias in node.names])]
    return names


def _submodules(parent: str, names: list[str]) -> list[str]:
    is_package = hasattr(import_module(parent), "__path__")
    return [f"{parent}.{name}" for name in names if is_package and find_spec(f"{parent}.{name}")]
