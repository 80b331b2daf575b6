"""Bots that think in worker processes, so that a window's frames never wait for them."""
