"""The music and the effects of Journey, which tools/make_journey_music.py writes."""
