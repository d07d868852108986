"""Short forms that open over a page."""
