"""The research game, in which weights are measured and trained. It needs the extra `ai`."""
