class InputError(ValueError):
    """Something the user can put right. The message is a plain sentence, shown as it is."""
