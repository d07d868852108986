"""Importing a file: first a preview, then one transaction."""
