"""From a scene or a position to bytes. A writer is handed what it writes."""
