"""The twists: each is a component, and the few systems that it wakes."""
