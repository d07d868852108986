"""The chase layer."""
