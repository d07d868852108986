"""The exact bytes that an electronic signature covers. Changing them would break every stored signature."""

from typing import Any

from screener.store.chain import canonical
from screener.store.rows import DecisionRow

# This prefix and a protocol's digest name the setting that holds an investigator's signed check of that version.
VERIFIED = "verified:"


def checked_bytes(signed: dict[str, Any]) -> bytes:
    return canonical({"version": 1, "protocol_check": signed}).encode()


def signed_bytes(decision: DecisionRow, frozen: dict[str, Any]) -> bytes:
    return canonical(
        {
            "version": 1,
            "attempt": decision.attempt_id,
            "checkpoint": decision.checkpoint,
            "outcome": decision.outcome,
            "verdict": decision.verdict,
            "as_of": decision.as_of.isoformat(),
            "signed_on": decision.signed_on.isoformat(),
            "signed_at": int(decision.recorded_at.timestamp()),
            "login": decision.recorded_by,
            "signer": decision.signer_name,
            "meaning": decision.meaning,
            "note": decision.note,
            "entries": decision.entry_ids,
            "frozen": frozen,
        }
    ).encode()
