"""One trial's attempts on one day, and their totals."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from screener.queries.log_row import LogRow
from screener.record.terms import Disposition, Stage


@dataclass(frozen=True)
class Totals:
    """The three sums are counted apart from their parts, so that their agreeing means something."""

    referred: int
    in_pre_screening: int
    pre_screen_losses: int
    screened: int
    in_screening: int
    failed: int
    enrolled: int
    under_way: int
    discontinued: int
    infused: int

    @classmethod
    def of(cls, rows: Iterable[LogRow]) -> "Totals":
        counted = [row for row in rows if row.standing is not Disposition.VOIDED]
        consented = [row for row in counted if row.journey.consents]
        count = Counter(row.standing for row in counted)
        return cls(
            referred=len(counted),
            in_pre_screening=count[Disposition.IN_PRE_SCREENING],
            pre_screen_losses=count[Disposition.PRE_SCREEN_LOSS],
            screened=len(consented),
            in_screening=count[Disposition.IN_SCREENING],
            failed=count[Disposition.SCREEN_FAILURE],
            enrolled=sum(row.journey.is_enrolled for row in consented),
            under_way=count[Disposition.UNDER_WAY],
            discontinued=count[Disposition.DISCONTINUED],
            infused=count[Disposition.INFUSED],
        )


@dataclass(frozen=True)
class TrialLog:
    protocol_id: str
    trial: str
    site: str
    day: date
    is_final: bool  # The day is over, so this log will never read otherwise.
    everyone: tuple[LogRow, ...]

    @cached_property
    def referrals(self) -> tuple[LogRow, ...]:
        """The pre-screening log: everyone who was considered, whether or not they went on to consent."""
        return tuple(row for row in self.everyone if row.standing is not Disposition.VOIDED)

    @cached_property
    def screened(self) -> tuple[LogRow, ...]:
        """The screening log: one row for each consented attempt."""
        return tuple(row for row in self.referrals if row.journey.consents)

    @cached_property
    def voided(self) -> tuple[LogRow, ...]:
        return tuple(row for row in self.everyone if row.standing is Disposition.VOIDED)

    @cached_property
    def gone_on_without_consent(self) -> tuple[LogRow, ...]:
        """They are no part of the screening log, which must therefore name them."""
        return tuple(r for r in self.referrals if not r.journey.consents and r.stage is not Stage.PRE_SCREENING)

    @cached_property
    def totals(self) -> Totals:
        return Totals.of(self.everyone)
