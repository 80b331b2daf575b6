"""`Entity`: the number under which esper stores a set of components."""

from typing import NewType

Entity = NewType("Entity", int)
NO_ENTITY = Entity(0)  # esper counts from 1.
