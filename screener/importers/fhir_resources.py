"""The resources of a FHIR file, and what their references lead to."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from criteria.base.documents import check_json_size, filled_lines, read_json
from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.importers.grid import MAX_ROWS, too_many_rows
from screener.importers.names import name_key

_MOST_HOLDERS = 50
_KINDS = {name_key(kind): kind for kind in ("Observation", "DiagnosticReport", "Patient", "Specimen")}


class JsonNode:
    """Any part of the JSON. What is absent, or of another shape than expected, reads as empty."""

    __slots__ = ("value",)

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "JsonNode":
        return JsonNode(self.value.get(key) if isinstance(self.value, dict) else None)

    def __iter__(self) -> Iterator["JsonNode"]:
        return map(JsonNode, self.value if isinstance(self.value, list) else [self.value] * bool(self))

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __str__(self) -> str:
        return self.value[:4000].strip().encode(errors="replace").decode() if isinstance(self.value, str) else ""

    @property
    def codes(self) -> list[str]:
        return [str(coding["code"]) for concept in self for coding in concept["coding"]]

    @property
    def words(self) -> list[str]:
        return [text for each in (self["text"], *(c["display"] for c in self["coding"])) if (text := str(each))]


class Resource(JsonNode):
    """A reference such as #specimen means something only inside the resource that holds it: each may have its own."""

    __slots__ = ("contained",)

    def __init__(self, value: object = None, contained: dict[str, "Resource"] | None = None) -> None:
        super().__init__(value)
        self.contained = {} if contained is None else contained

    @property
    def kind(self) -> str:
        given = str(self["resourceType"])
        return _KINDS.get(name_key(given), given)  # One that is only misspelled must not be passed over.


class Resources:
    def __init__(self, text: str) -> None:
        self.by_kind: dict[str, list[Resource]] = defaultdict(list)
        self.has_more_pages = False
        self._by_address: dict[str, list[Resource]] = defaultdict(list)
        self._count = 0
        for root in map(JsonNode, _documents(text)):
            self.has_more_pages |= any(str(link["relation"]) == "next" for link in root["link"])
            self._add(root, "")
        if len(self.by_kind["Observation"]) > MAX_ROWS:
            raise too_many_rows()
        self._holders: dict[Resource, list[Resource]] = defaultdict(list)
        for kind, element in (("DiagnosticReport", "result"), ("Observation", "hasMember")):
            for holder in self.by_kind[kind]:
                for member in {each for link in holder[element] for each in self.all_at(link, holder)}:
                    self._holders[member].append(holder)

    def _add(self, node: JsonNode, address: str) -> None:
        if not (resource := Resource(node.value)).kind:
            raise InputError(tr("This JSON is not a FHIR resource."), tr("Export the results as a FHIR R4 bundle."))
        inner = [Resource(each.value, resource.contained) for each in node["contained"]]
        resource.contained |= {"#": resource, **{f"#{each['id']}": each for each in inner}}
        self._count += 1 + len(inner)
        if self._count > 3 * MAX_ROWS:
            raise too_many_rows()
        for each in (resource, *inner):
            self.by_kind[each.kind].append(each)
        for name in {address, f"{resource.kind}/{resource['id']}"} - {""}:
            self._by_address[name].append(resource)
        for entry in (each for each in node["entry"] if each["resource"]):
            self._add(entry["resource"], str(entry["fullUrl"]))

    def all_at(self, link: JsonNode, origin: Resource) -> list[Resource]:
        """Several, where the file has several versions of a resource, or gives two the same id."""
        address = str(link["reference"]).partition("/_history")[0]
        if address.startswith("#"):
            return [origin.contained[address]] if address in origin.contained else []
        found = self._by_address.get(address) or self._by_address.get("/".join(address.split("/")[-2:]), [])
        if len(found) > _MOST_HOLDERS:
            raise InputError(tr("More than 50 resources have the same id."), tr("Export it again."))
        return found

    def holders_of(self, observation: Resource) -> list[Resource]:
        """The panels and reports that it is part of, the nearest first."""
        found = [observation]
        for each in found:
            found += [holder for holder in self._holders.get(each, ())[: _MOST_HOLDERS + 1] if holder not in found]
            if len(found) > _MOST_HOLDERS:
                raise InputError(tr("A result is part of more than 50 panels and reports."), tr("Export it again."))
        return found[1:]


def _documents(text: str) -> list[object]:
    """One resource, or one a line, as a bulk export has them."""
    head = [line.rstrip() for line, _ in islice(filled_lines(text), 2)]
    if len(head) < 2 or not all(line.startswith("{") and line.endswith("}") for line in head):
        return [read_json(text)]
    if text.count("}\n") > 3 * MAX_ROWS:  # Each result may come with its specimen and its report.
        raise too_many_rows()
    check_json_size(text)
    return [read_json(line, number) for line, number in filled_lines(text)]
