"""The mod interface: `Mod`, what may be declared on one, and the order in which it all runs."""
