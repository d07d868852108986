"""Writing and checking protocols: lint, comparison, edits and drafts from a registry."""
