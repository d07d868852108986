"""Reading, verifying, amending and adding protocols."""

from ui.pages.protocols.page import ProtocolsPage

__all__ = ["ProtocolsPage"]
