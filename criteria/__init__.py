"""What a protocol means. Pure: no database, Qt, clock or network."""
