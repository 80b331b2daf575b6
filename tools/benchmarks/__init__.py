"""The parts of tools/benchmark.py. Each has a function `rows`."""
