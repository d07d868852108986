"""The backup layer."""
