"""A new password, typed twice."""

from criteria.base.messages import tr, trn
from screener.accounts.logins import SHORTEST_PASSWORD
from ui.kit.dialogs.form import FieldError, Form, required_text
from ui.kit.widgets.text import TextField


class NewPassword:
    def __init__(self, form: Form, name: str) -> None:
        self.first, self.again = TextField(name, secret=True), TextField(tr("Type it again"), secret=True)
        self.first.setPlaceholderText(
            trn("At least {count} character", "At least {count} characters", SHORTEST_PASSWORD)
        )
        form.add(self.first)
        form.add(self.again)

    def value(self) -> str:
        if required_text(self.first) != required_text(self.again):
            raise FieldError(self.again, tr("The two passwords differ. Type the same one twice."))
        return self.first.text()
