"""Making one of Screener's changes to a bundled protocol in a site's own version of it, and touching nothing else."""

from criteria.authoring.comparison import ProtocolChange, compare
from criteria.authoring.edits import next_code, with_criterion
from criteria.protocols.changes import Change, criterion_fields
from criteria.protocols.loading import parse_protocol
from criteria.protocols.protocol import Protocol


def with_change(protocol: Protocol, change: Change, *, keep_layout: bool = True) -> Protocol:
    """Only the keys that the change touches are replaced. If the site has no such criterion, Screener's is added."""
    if own := change.counterpart(protocol):
        fields = criterion_fields(protocol, own.code) | change.after
        checkpoints = _listed_at(protocol, own.code)
    else:
        code = next_code(protocol, change.criterion.kind) if change.code in protocol.criteria else change.code
        fields = criterion_fields(change.bundled, change.code) | {"code": code}
        checkpoints = _listed_at(change.bundled, change.code)
    text = with_criterion(protocol, own.code if own else None, fields, checkpoints, keep_layout=keep_layout)
    return parse_protocol(text)


def effect_of(change: Change, protocol: Protocol) -> list[ProtocolChange]:
    """What taking the change would make different."""
    return compare(protocol, with_change(protocol, change, keep_layout=False))


def _listed_at(protocol: Protocol, code: str) -> list[str]:
    return [name for name, codes in protocol.listed.items() if code in codes]
