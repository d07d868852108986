"""Documents onto pages: one routine serves the PDF, the preview and the printer."""
