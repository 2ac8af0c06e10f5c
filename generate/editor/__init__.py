"""``generate-edit``: a board to click on, served to a browser, and kept in a game file."""
