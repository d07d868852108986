"""Values that may be only partly known: truths, exact ranges and partial dates."""
