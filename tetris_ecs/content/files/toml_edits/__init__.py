"""Edits tomlkit's items so that each comment stays by its key, list item or heading.

tomlkit parses and prints. Its own `insert` and `del` are not enough: they move a heading's comment
with the table before it, and can put a new list item inside the comment that ends a line.
"""
