"""The third-party notices of the frozen app."""

import json
import platform
import sys
import sysconfig
from importlib.metadata import Distribution, version
from pathlib import Path

from places import PACKAGING

from screener.base.notices import libraries, licence_name, licence_texts, notice_of, section

# These wheels come without their licences, which are in the section on Qt.
QT_LIBRARIES = {"PySide6_Essentials", "shiboken6"}


class MissingLicence(Exception):
    pass


def notices() -> str:
    bundled = libraries()
    if lacking := [each.name for each in bundled if not licence_texts(each) and each.name not in QT_LIBRARIES]:
        raise MissingLicence(f"No licence text comes with {', '.join(lacking)}. Add it in packaging/licensing.py.")
    qt = version("PySide6_Essentials")
    listed = "\n".join(f"  {each.name} {each.version}: {licence_name(each)}" for each in bundled)
    sections = [
        f"Screener includes Python, Qt and these libraries, each under its own licence.\n\n{listed}\n",
        section(f"Qt and Qt for Python {qt}", _kept("Qt").format(version=qt), _kept("LGPL-3"), _kept("GPL-3")),
        section(f"Python {platform.python_version()}", _python_licence()),
        section("SQLCipher, within sqlcipher3", _kept("SQLCipher")),
        section(
            "OpenSSL, within sqlcipher3 and cryptography", "Copyright The OpenSSL Project Authors.", _kept("Apache-2.0")
        ),
        section("ICU, with Qt on Linux", _kept("ICU")),
        *(notice_of(each) + _compiled_in(each) for each in bundled if each.name not in QT_LIBRARIES),
    ]
    return "\n".join(sections)


def _kept(name: str) -> str:
    return (PACKAGING / "licences" / f"{name}.txt").read_text(encoding="utf-8")


def _python_licence() -> str:
    # Windows has it beside the program, with the licences of the libraries that Python bundles there.
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        if (file := Path(folder, "LICENSE.txt")).is_file():
            return file.read_text(encoding="utf-8")
    raise MissingLicence("This Python comes without its LICENSE.txt. Build with one from python.org.")


def _compiled_in(library: Distribution) -> str:
    """The parts that its wheel declares in a CycloneDX bill of materials."""
    bills = [json.loads(file.read_binary()) for file in library.files or () if file.match("sboms/*.json")]
    parts = {
        f"  {part['name']} {part.get('version', '')}: {licence['expression']}"
        for bill in bills
        for part in bill.get("components", ())
        for licence in part.get("licenses", ())
        if "expression" in licence
    }
    return "\n".join(["", "It was built with:", *sorted(parts), ""]) if parts else ""
