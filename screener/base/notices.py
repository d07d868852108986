"""The libraries that Screener runs on and their licences, as the installed packages describe themselves."""

import re
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path

from criteria.base.messages import tr

# The build writes this. It adds what only the frozen app redistributes, such as Python and Qt themselves.
BUILT_NOTICES = Path(__file__).with_name("THIRD-PARTY-NOTICES.txt")

_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|licen[cs]e|copying|notice)", re.IGNORECASE)


def libraries() -> list[Distribution]:
    """Every package that Screener requires on this system, directly or not, sorted by name."""
    found: dict[str, Distribution] = {}
    waiting = [distribution("screener")]
    while waiting:
        for requirement in waiting.pop().requires or ():
            name, marker = re.split(r"[^\w.-]", requirement)[0], requirement.partition(";")[2]
            if re.search(r"\bextra\b", marker):
                continue
            try:
                library = distribution(name)
            except PackageNotFoundError:
                continue  # It is required only on another operating system.
            if library.name not in found:
                found[library.name] = library
                waiting.append(library)
    return [found[name] for name in sorted(found, key=str.casefold)]


def notices() -> str:
    if BUILT_NOTICES.is_file():
        return BUILT_NOTICES.read_text(encoding="utf-8")
    return "\n".join(map(notice_of, libraries()))


def notice_of(library: Distribution) -> str:
    texts = [tr("Licence: {name}", name=licence_name(library)), *licence_texts(library)]
    return section(f"{library.name} {library.version}", *texts)


def licence_name(library: Distribution) -> str:
    fields = library.metadata.get_all
    classifiers = [each.rpartition(" :: ")[2] for each in fields("Classifier", []) if each.startswith("License ::")]
    names = fields("License-Expression") or classifiers or fields("License") or [tr("see below")]
    return ", ".join(name.partition("\n")[0] for name in names)


def licence_texts(library: Distribution) -> list[str]:
    files = sorted(file for file in library.files or () if _LICENCE_FILE.search(str(file)))
    return [file.read_binary().decode(errors="replace").replace("\r\n", "\n") for file in files]


def section(heading: str, *texts: str) -> str:
    rule = "".ljust(79, "=")
    return "\n\n".join([f"{rule}\n{heading}\n{rule}", *(text.strip("\n") for text in texts)]) + "\n"
