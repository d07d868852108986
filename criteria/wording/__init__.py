"""The wording layer."""
