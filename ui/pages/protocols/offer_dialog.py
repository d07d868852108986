"""The changes that Screener offers for a trial: why each was made, what it would replace, and the site's answer."""

from functools import partial

from PySide6.QtWidgets import QWidget

from criteria.authoring.taking_changes import effect_of
from criteria.base.errors import InputError
from criteria.base.messages import data_text, tr
from criteria.protocols.changes import Change
from screener.accounts.roles import Permission
from screener.actions.amendments import Draft, RevisionOffer
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, FormDialog, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.layouts import holding, row
from ui.kit.widgets.text import Label, TextField
from ui.pages.protocols.rich_text import Reader, differences_table, heading, paragraph

TAKE, DECLINE, LATER = "take", "decline", "later"


class OfferDialog(FormDialog):
    """Once it is accepted, `draft` is the draft that took a change, if any was taken."""

    def __init__(self, parent: QWidget, workspace: Workspace, offer: RevisionOffer) -> None:
        base, user = offer.base, workspace.user
        where = (
            tr("What you take goes into the open draft, beside what it already holds.")
            if offer.is_on_draft
            else tr("What you take goes into a draft on top of the site's version {version}.", version=base.version)
        )
        rest = tr("Everything else is kept. Nothing changes for any candidate until an investigator activates it.")
        title = tr("Screener's revisions of {id}", id=base.id)
        super().__init__(parent, title, tr("Continue"), f"{where} {rest}")
        self._amendments, self._offer = workspace.amendments, offer
        self.draft: Draft | None = None
        self.reader = Reader(tr("The revisions"), margin=12)
        open_changes = [each for each in offer.changes if each not in offer.in_draft]
        self.reader.show_parts(
            *(_reason(each, offer) for each in offer.changes), *(_side_by_side(each, offer) for each in open_changes)
        )
        self.body.insertWidget(0, self.reader, 1)
        self.answers: dict[Change, OneOf] = {}
        for change in open_changes if user.may(Permission.RECORD) else ():
            self._ask_about(change, may_decline=user.may(Permission.DECIDE) and change.key not in offer.declined)
        self.reason = TextField(tr("Reason for declining"), tr("Kept in the audit trail"))
        self._reason_line = holding(row(Label(self.reason.accessibleName()), (self.reason, 1), spacing=14))
        self.body.addWidget(self._reason_line)
        self._adapt()
        if not self.answers:
            self.save_button.hide()
            self.cancel_button.rename(tr("Close"))
        self.set_size(1080, 700)

    def _ask_about(self, change: Change, *, may_decline: bool) -> None:
        choices = {TAKE: tr("Take it"), LATER: tr("Leave it for now")}
        choices |= {DECLINE: tr("Decline it")} if may_decline else {}
        answer = self.answers[change] = OneOf(_name(change, self._offer), choices, across=True)
        # Whatever would undo something of the site's own is left for the user to choose.
        if change.key in self._offer.declined:
            answer.choose(LATER)
        elif change.fits(self._offer.base):
            answer.choose(TAKE)
        answer.changed.connect(self._adapt)
        self.form.addRow(Label(answer.accessibleName(), "strong"), answer)

    def _keys(self, answer: str) -> list[str]:
        return [change.key for change, given in self.answers.items() if given.value == answer]

    def _adapt(self) -> None:
        self._reason_line.setVisible(bool(self._keys(DECLINE)))

    def save(self) -> None:
        for answer in self.answers.values():
            if not answer.value:
                raise FieldError(answer, tr("Choose what to do about {name}.", name=answer.accessibleName()))
        base, taken, declined = self._offer.base, self._keys(TAKE), self._keys(DECLINE)
        reason = required_text(self.reason) if declined else ""
        if taken and self.draft is None:
            take = partial(self._amendments.take_changes, base.id, taken, seen=base.digest)
            self.draft = wait_for(self, tr("Making the draft"), take)
        if declined:
            self._amendments.decline_changes(base.id, declined, reason)


def _name(change: Change, offer: RevisionOffer) -> str:
    """By the site's own code and title, if it has the criterion."""
    criterion = change.counterpart(offer.base) or change.criterion
    return f"{criterion.code} {data_text(criterion.title)}"


def _reason(change: Change, offer: RevisionOffer) -> str:
    """Why it was made, and anything about the site's own criterion that bears on the answer."""
    own, parts = change.counterpart(offer.base), [heading(_name(change, offer)), paragraph(data_text(change.why))]
    if change in offer.in_draft:
        return "".join([*parts, paragraph(tr("The draft has this already."), Tone.GOOD)])
    if declined := offer.declined.get(change.key):
        parts.append(paragraph(str(declined), Tone.MISSING))
    if own is None:
        parts.append(paragraph(tr("The site's version has no such criterion. Taking this adds it."), Tone.REVIEW))
    elif not change.fits(offer.base):
        text = tr("The site has edited this criterion. Taking this replaces only what is struck through below.")
        parts.append(paragraph(text, Tone.REVIEW))
    if own and own.code != change.code:
        parts.append(paragraph(tr("Screener calls it {code}. It keeps the site's code.", code=change.code), "aside"))
    return "".join(parts)


def _side_by_side(change: Change, offer: RevisionOffer) -> str:
    try:
        effects = effect_of(change, offer.base)
    except InputError as error:
        text = tr("{code} does not fit the site's version. {cause}", code=change.code, cause=error.advice)
        return paragraph(text, Tone.BAD)
    sides = (tr("The site's version"), tr("If it is taken"))
    return "".join(paragraph(each.subject, "caption") + differences_table(each, sides) for each in effects)
