"""Controls for typing clinical values. None has a default, and none knows the workspace."""
