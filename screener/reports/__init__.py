"""What goes on paper or into a file, as HTML and CSV. Nothing here draws."""
