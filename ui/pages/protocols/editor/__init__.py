"""Editing the draft of a protocol."""
