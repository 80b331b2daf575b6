"""Runs jobs and gives their results in order: on this machine's cores, or on a Dask cluster."""
