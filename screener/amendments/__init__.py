"""A site's versions of a protocol, and what a change of version does to its candidates."""
