"""One attempt's record, and what follows from it: stage, flags, and what may be signed or shown."""
