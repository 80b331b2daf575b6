"""What screens share: the stage, widgets, controls, the clock, and the view of a game in play."""
