"""Drawing what was asked for, and handing it to a writer: for one file, or for a gallery."""
