"""The verbs, which are the methods of `Board`. Each checks its arguments and emits its events."""
