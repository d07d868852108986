"""The bar across the top of a desk."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu

from criteria.base.messages import tr
from screener.accounts.roles import Role, User
from ui.kit.widgets.brand import brand
from ui.kit.widgets.layouts import holding, row
from ui.kit.widgets.text import Button, plain_tooltip
from ui.pages.help.help_button import HelpButton
from ui.shell.idle import LOCK_KEYS
from ui.shell.sections import Destination

WIDEST_NAME, SPACING = 140, 2


class NavigationBar(QFrame):
    chosen = Signal(str)
    lock_requested = Signal()
    switch_requested = Signal()
    password_requested = Signal()

    def __init__(self, sections: Sequence[Destination]) -> None:
        super().__init__()
        self.setProperty("role", "bar")
        self._sections = sections
        self.buttons = {each.key: Button(each.title, partial(self.chosen.emit, each.key)) for each in sections}
        for button in self.buttons.values():
            button.setCheckable(True)
            # A click must leave the focus in the field being typed, in case the page cannot be left.
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.account, self.lock = Button(""), Button(tr("Lock"), self.lock_requested.emit)
        self.account.setStyleSheet("padding-right: 22px")
        self.lock.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lock.give_shortcut(LOCK_KEYS)
        menu = QMenu(self.account)
        menu.addAction(tr("Switch user"), self.switch_requested.emit)
        menu.addAction(tr("Change password…"), self.password_requested.emit)
        self.account.setMenu(menu)
        self.help = HelpButton(lambda: self.parentWidget() or self)
        self._brand = holding(brand(22, "heading"))
        self._brand.setContentsMargins(0, 0, 18, 0)
        layout = row(self._brand, *self.buttons.values(), None, self.help, self.account, self.lock, spacing=SPACING)
        layout.setContentsMargins(20, 6, 12, 6)
        self.setLayout(layout)

    def minimumSizeHint(self) -> QSize:
        """Without the product's name, which gives way to the buttons."""
        return super().minimumSizeHint() - QSize(0 if self._brand.isHidden() else self._brand_width(), 0)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._brand.setVisible(self.width() >= self.minimumSizeHint().width() + self._brand_width())
        return super().event(event)

    def _brand_width(self) -> int:
        return self._brand.sizeHint().width() + SPACING

    def show_user(self, user: User) -> None:
        self.account.rename(self.fontMetrics().elidedText(user.name, Qt.TextElideMode.ElideRight, WIDEST_NAME))
        self.account.setToolTip(plain_tooltip(", ".join(role.label for role in Role if role in user.roles)))
        allowed = [section.key for section in self._sections if user.may(section.permission)]
        for key, button in self.buttons.items():
            button.setVisible(key in allowed)
            button.give_shortcut(f"Ctrl+{allowed.index(key) + 1}" if key in allowed[:9] else "")

    def mark(self, current: str) -> None:
        for key, button in self.buttons.items():
            button.setChecked(key == current)
