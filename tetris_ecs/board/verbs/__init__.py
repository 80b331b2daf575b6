"""The members of `Board`, one subject to a file. Each class builds on the one before it."""
