"""The help layer."""
