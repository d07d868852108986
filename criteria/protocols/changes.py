"""What Screener has changed in a bundled protocol, and where a site's own version stands on each change.

A site stores a bundled protocol when it first uses it, and may amend it. From then on its versions and Screener's are
two separate lines, each with its own numbers. So a correction cannot be handed over as a whole file, which would drop
the site's work, nor be recognized by its version number. It is handed over criterion by criterion, and recognized by
what the rules say.

`bundled/changes/<id>.yaml` has one entry for each criterion that was added, or whose rules were changed:

- `code` names it in the bundled protocol, which holds its new form.
- `version` is the bundled version that last changed it, and `why` is what the site is told.
- `before` has each earlier form, as the keys that differ from the new one. A criterion that was added has none.

`earlier_files` lists the digests of the earlier bundled files, by which a site that never edited one is known.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from criteria.base.documents import read_yaml
from criteria.base.messages import tr
from criteria.language import nodes
from criteria.protocols.loading import bundled_protocols
from criteria.protocols.protocol import Criterion, Protocol

Fields = Mapping[str, str]

_FOLDER = Path(__file__).parent / "bundled" / "changes"
_DECIDING_KEYS = ("passes_when", "applies_when", "review_when", "otherwise", "washout")


@dataclass(frozen=True, eq=False)
class Change:
    bundled: Protocol
    code: str
    version: str
    why: str
    before: tuple[Fields, ...]

    @property
    def key(self) -> str:
        """What a site's answer is kept under. If the criterion is changed again, the site is asked again."""
        return f"{self.code}@{self.version}"

    @property
    def criterion(self) -> Criterion:
        return self.bundled.criteria[self.code]

    @property
    def after(self) -> dict[str, str]:
        """The new value of each key that the change touches. An empty one removes its key."""
        now = criterion_fields(self.bundled, self.code)
        touched = [key for form in self.before for key in form] or [key for key in now if key != "code"]
        return {key: now.get(key, "") for key in touched}

    def counterpart(self, protocol: Protocol) -> Criterion | None:
        """The criterion that the change is about, even if the site has renumbered or edited it.

        A code alone proves nothing, since a site can remove a criterion and give its code to another.
        """
        new, wordings = self.criterion, {form.get("wording") for form in self.before}

        def likeness(own: Criterion) -> tuple[bool, ...]:
            return (
                self._has_new_rules(protocol, own) or self._has_earlier(protocol, own, _DECIDING_KEYS),
                own.title == new.title or own.wording in (new.wording, *wordings),
                own.code == new.code and not _subjects(own).isdisjoint(_subjects(new)),
            )

        likeliest = max(protocol.criteria.values(), key=likeness)
        return likeliest if any(likeness(likeliest)) else None

    def is_in(self, protocol: Protocol) -> bool:
        return any(self._has_new_rules(protocol, own) for own in protocol.criteria.values())

    def fits(self, protocol: Protocol) -> bool:
        """Whether it can be taken with no doubt: the site has edited neither the rules nor anything that it touches."""
        own = self.counterpart(protocol)
        return own is not None and self._has_earlier(protocol, own, (*_DECIDING_KEYS, *self.after))

    def _has_new_rules(self, protocol: Protocol, own: Criterion) -> bool:
        """The rules that the change leaves alone may be the site's own."""
        touched = [key for key in self.after if key in _DECIDING_KEYS]
        return (
            _agree(criterion_fields(protocol, own.code), self.after, touched) or own.meaning == self.criterion.meaning
        )

    def _has_earlier(self, protocol: Protocol, own: Criterion, keys: Sequence[str]) -> bool:
        written, now = criterion_fields(protocol, own.code), criterion_fields(self.bundled, self.code)
        return any(_agree(written, {**now, **form}, keys) for form in self.before)


@dataclass(frozen=True)
class ChangeList:
    earlier_files: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()


@cache
def history_of(protocol_id: str) -> ChangeList:
    """It is empty for a site's own trial, and for a bundled protocol that has never changed."""
    bundled, file = bundled_protocols().get(protocol_id), _FOLDER / f"{protocol_id}.yaml"
    if bundled is None or not file.is_file():
        return ChangeList()
    written = read_yaml(file.read_text(encoding="utf-8"))
    changes = (
        Change(bundled, each["code"], each["version"], each["why"], tuple(each.get("before") or ()))
        for each in written["changes"]
    )
    return ChangeList(tuple(written["earlier_files"]), tuple(changes))


def version_label(protocol: Protocol) -> str:
    """As in "v2". A site's version that has the same number as Screener's is told apart from it."""
    bundled = bundled_protocols().get(protocol.id)
    if bundled and bundled.version == protocol.version and bundled.digest != protocol.digest:
        return tr("v{version} (the site's own)", version=protocol.version)
    return f"v{protocol.version}"


def criterion_fields(protocol: Protocol, code: str) -> dict[str, str]:
    """The criterion's keys and values as the file has them."""
    raw = protocol.document["criteria"][list(protocol.criteria).index(code)]
    return {key: value.strip() for key, value in raw.items() if value}


def _agree(one: Fields, other: Fields, keys: Sequence[str]) -> bool:
    return all(one.get(key, "").split() == other.get(key, "").split() for key in keys)


def _subjects(criterion: Criterion) -> set[str]:
    """The facts, drugs and classes that its rules read."""
    drugs = (part for part in criterion.parts if isinstance(part, nodes.Drugs))
    return {fact.key for fact in criterion.facts}.union(*(each.classes | each.names for each in drugs))
