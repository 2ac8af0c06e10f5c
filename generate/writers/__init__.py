"""One module a format. Each is imported only when it is used, which keeps start-up short."""
