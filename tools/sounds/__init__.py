"""The instruments and the music that tools/make_sounds.py writes out."""
