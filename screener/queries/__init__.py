"""Reads. Each checks the role and returns frozen views."""
