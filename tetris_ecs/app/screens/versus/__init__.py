"""The screens of a match, on one machine or over a network."""
