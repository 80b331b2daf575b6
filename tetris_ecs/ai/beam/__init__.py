"""The search of the bots `hard` and `expert`: a beam through the previews."""
