"""High scores and replays."""
