"""The dialogs layer."""
