"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from criteria.base.messages import tr
from screener.reports.document import Paper

CaseFiles = Annotated[
    list[str],
    Argument(
        metavar="FILE",
        help=tr("Case files (YAML, JSON); with --protocol also lists and results. - reads standard input."),
    ),
]
AsJson = Annotated[bool, Option("--json", help=tr("Print one line of JSON for each case."))]
ProtocolOption = Annotated[
    str | None, Option("--protocol", metavar="ID-or-FILE", help=tr("Use this protocol, whichever the case names."))
]
SiteOption = Annotated[
    Path | None, Option("--workspace", metavar="DIR", help=tr("Use this site's protocol version and settings."))
]
WorkspaceOption = Annotated[
    Path | None, Option("--workspace", metavar="DIR", help=tr("The workspace's folder, if not the usual one."))
]
UserOption = Annotated[
    str | None,
    Option("--user", metavar="NAME", help=tr("Who signs in. The password comes from a prompt or SCREENER_PASSWORD.")),
]
PaperOption = Annotated[
    Paper | None, Option("--paper", case_sensitive=False, help=tr("The PDF's paper. The default is your region's."))
]
