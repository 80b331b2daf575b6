"""The verbs of `Board`, one subject to a file. Each checks its arguments and tells its events."""
