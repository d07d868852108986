"""Version 1.1 of CDISC's Dataset-JSON."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from screener.record.frozen import app_version


class Variable(NamedTuple):
    name: str
    label: str
    type: str = "string"


class Dataset(NamedTuple):
    name: str
    label: str
    variables: Sequence[Variable]
    keys: Sequence[str]
    records: Sequence[Mapping[str, Any]]  # What a record leaves out is blank.


def dataset_json(dataset: Dataset, study: str, originator: str, now: datetime) -> bytes:
    given = {"STUDYID": study, "DOMAIN": dataset.name}
    rows = [
        [(given | dict(record)).get(each.name, None if each.type == "integer" else "") for each in dataset.variables]
        for record in dataset.records
    ]
    content = {
        "datasetJSONCreationDateTime": now.isoformat(timespec="seconds"),
        "datasetJSONVersion": "1.1.0",
        "originator": originator,
        "sourceSystem": {"name": "Screener", "version": app_version()},
        "studyOID": study,
        "itemGroupOID": f"IG.{dataset.name}",
        "records": len(rows),
        "name": dataset.name,
        "label": dataset.label,
        "columns": [_column(dataset, each, [row[i] for row in rows]) for i, each in enumerate(dataset.variables)],
        "rows": rows,
    }
    return json.dumps(content, ensure_ascii=False).encode()


def _column(dataset: Dataset, variable: Variable, values: list[Any]) -> dict[str, Any]:
    column: dict[str, Any] = {
        "itemOID": f"IT.{dataset.name}.{variable.name}",
        "name": variable.name,
        "label": variable.label,
        "dataType": variable.type,
    }
    if variable.type == "string":
        column["length"] = max([1, *(len(value.encode()) for value in values)])
    if variable.name in dataset.keys:
        column["keySequence"] = dataset.keys.index(variable.name) + 1
    return column
