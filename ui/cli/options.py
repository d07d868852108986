"""How options are declared, and those that several commands share.

Options are declared when a module is imported, which is too early to choose their words. So `option` and `argument`
take the place of Typer's own, and their `help` is a message, which is put into words when the command is run.
"""

from pathlib import Path
from typing import Annotated, Any

from typer.models import ArgumentInfo, OptionInfo, ParameterInfo

from criteria.base.messages import msg
from screener.reports.document import Paper


class _WithLateHelp(ParameterInfo):
    @property
    def help(self) -> str | None:
        return str(self._help)

    @help.setter
    def help(self, message: object) -> None:
        self._help = message


class _Option(_WithLateHelp, OptionInfo):
    pass


class _Argument(_WithLateHelp, ArgumentInfo):
    pass


def option(*names: str, **settings: Any) -> OptionInfo:
    return _Option(default=..., param_decls=names, **settings)


def argument(**settings: Any) -> ArgumentInfo:
    return _Argument(default=..., **settings)


CaseFiles = Annotated[
    list[str],
    argument(
        metavar="FILE",
        help=msg("Case files (YAML, JSON); with --protocol also lists and results. - reads standard input."),
    ),
]
AsJson = Annotated[bool, option("--json", help=msg("Print one line of JSON for each case."))]
ProtocolOption = Annotated[
    str | None, option("--protocol", metavar="ID-or-FILE", help=msg("Use this protocol, whichever the case names."))
]
SiteOption = Annotated[
    Path | None, option("--workspace", metavar="DIR", help=msg("Use this site's protocol version and settings."))
]
WorkspaceOption = Annotated[
    Path | None, option("--workspace", metavar="DIR", help=msg("The workspace's folder, if not the usual one."))
]
UserOption = Annotated[
    str | None,
    option("--user", metavar="NAME", help=msg("Who signs in. The password comes from a prompt or SCREENER_PASSWORD.")),
]
PaperOption = Annotated[
    Paper | None, option("--paper", case_sensitive=False, help=msg("The PDF's paper. The default is your region's."))
]
