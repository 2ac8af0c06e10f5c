"""When things happen. A subject makes the timeline, and sets its own highlights in motion."""
