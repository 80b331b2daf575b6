"""An entity is a number, under which esper files components."""

from typing import NewType

Entity = NewType("Entity", int)
NO_ENTITY = Entity(0)  # esper counts from 1.
