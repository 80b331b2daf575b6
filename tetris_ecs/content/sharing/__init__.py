"""Reads, checks and packs bundles, so that they can be shared."""
