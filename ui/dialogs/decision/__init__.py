"""The investigator's page: what needs attention, the judgments, and the signature."""
