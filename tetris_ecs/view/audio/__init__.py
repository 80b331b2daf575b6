"""Sound: the audio system, and the speaker that it plays on."""
