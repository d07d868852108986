"""Reading files safely: size limits, encodings, YAML and JSON as plain text."""
