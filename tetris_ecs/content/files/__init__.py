"""The means to find, read and safely write files, whatever they hold."""
