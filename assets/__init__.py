"""Scripts that make the examples, the presets and the recording."""
