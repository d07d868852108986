"""The worklist layer."""
