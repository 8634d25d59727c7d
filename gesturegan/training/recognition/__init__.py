"""Training the networks that read gestures."""
