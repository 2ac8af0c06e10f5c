"""The scripts and styles that run in a browser, and `bundle`, which joins them for a page."""
