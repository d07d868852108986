"""Everything that the audit trail can say was done."""

from enum import StrEnum, auto

from criteria.base.messages import tr


class Action(StrEnum):
    SET_UP = auto()
    SIGNED_IN = auto()
    SIGN_IN_FAILED = auto()
    LOCKED = auto()
    ACCOUNT_ADDED = auto()
    ACCOUNT_CHANGED = auto()
    ACCOUNT_DEACTIVATED = auto()
    PASSWORD_CHANGED = auto()
    PASSWORD_RESET = auto()
    RECOVERED = auto()
    RECOVERY_KEY_MADE = auto()
    SETTING_CHANGED = auto()
    PROTOCOL_STORED = auto()
    PROTOCOL_ACTIVATED = auto()
    PROTOCOL_VERIFIED = auto()
    AMENDMENT_WITHDRAWN = auto()
    AMENDMENT_DECLINED = auto()
    DRAFT_SAVED = auto()
    DRAFT_DISCARDED = auto()
    READING_SETTLED = auto()
    BACKED_UP = auto()
    BACKUP_AHEAD = auto()
    RECORD_ACCEPTED = auto()
    RESTORED = auto()
    MIGRATED = auto()
    CLOCK_BEHIND = auto()
    CLOCK_ACCEPTED = auto()
    ATTEMPT_OPENED = auto()
    IDENTIFIED = auto()
    IDENTIFIERS_ERASED = auto()
    ENTERED = auto()
    UPDATED = auto()
    CORRECTED = auto()
    WITHDRAWN = auto()
    SIGNED = auto()
    SIGNED_IN_INK = auto()
    FLAGGED = auto()
    FLAG_RESOLVED = auto()
    CLOSED = auto()
    REOPENED = auto()
    VOIDED = auto()
    IMPORTED = auto()
    PRINTED = auto()
    EXPORTED = auto()

    @property
    def label(self) -> str:
        return {
            Action.SET_UP: tr("Set up the workspace"),
            Action.SIGNED_IN: tr("Signed in"),
            Action.SIGN_IN_FAILED: tr("Wrong login or password"),
            Action.LOCKED: tr("Locked"),
            Action.ACCOUNT_ADDED: tr("Added an account"),
            Action.ACCOUNT_CHANGED: tr("Changed an account"),
            Action.ACCOUNT_DEACTIVATED: tr("Deactivated an account"),
            Action.PASSWORD_CHANGED: tr("Changed their password"),
            Action.PASSWORD_RESET: tr("Reset a password"),
            Action.RECOVERED: tr("Set a password with the recovery key"),
            Action.RECOVERY_KEY_MADE: tr("Made a recovery key"),
            Action.SETTING_CHANGED: tr("Changed a setting"),
            Action.PROTOCOL_STORED: tr("Stored a protocol"),
            Action.PROTOCOL_ACTIVATED: tr("Activated a protocol"),
            Action.PROTOCOL_VERIFIED: tr("Verified a protocol"),
            Action.AMENDMENT_WITHDRAWN: tr("Withdrew an amendment"),
            Action.AMENDMENT_DECLINED: tr("Declined a newer protocol"),
            Action.DRAFT_SAVED: tr("Saved a protocol's draft"),
            Action.DRAFT_DISCARDED: tr("Discarded a protocol's draft"),
            Action.READING_SETTLED: tr("Set an ambiguity's reading"),
            Action.BACKED_UP: tr("Backed up"),
            Action.BACKUP_AHEAD: tr("Was warned of a later backup"),
            Action.RECORD_ACCEPTED: tr("Went on without a later backup"),
            Action.RESTORED: tr("Restored from a backup"),
            Action.MIGRATED: tr("Upgraded the workspace"),
            Action.CLOCK_BEHIND: tr("Was warned of the clock"),
            Action.CLOCK_ACCEPTED: tr("Confirmed the clock"),
            Action.ATTEMPT_OPENED: tr("Opened"),
            Action.IDENTIFIED: tr("Identified"),
            Action.IDENTIFIERS_ERASED: tr("Erased name and hospital number"),
            Action.ENTERED: tr("Entered"),
            Action.UPDATED: tr("Updated"),
            Action.CORRECTED: tr("Corrected"),
            Action.WITHDRAWN: tr("Withdrew an entry"),
            Action.SIGNED: tr("Signed"),
            Action.SIGNED_IN_INK: tr("Recorded an ink signature"),
            Action.FLAGGED: tr("Flagged"),
            Action.FLAG_RESOLVED: tr("Resolved a flag"),
            Action.CLOSED: tr("Closed"),
            Action.REOPENED: tr("Reopened"),
            Action.VOIDED: tr("Voided"),
            Action.IMPORTED: tr("Imported"),
            Action.PRINTED: tr("Printed"),
            Action.EXPORTED: tr("Exported"),
        }[self]
