"""Bundles as things to hand over: reading, packing, installing and removing them."""
