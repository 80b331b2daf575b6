"""Playing over a network: the messages, the host and the client."""
