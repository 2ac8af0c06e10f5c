"""What is drawn. A layer takes only what it uses, and imports no other layer."""
