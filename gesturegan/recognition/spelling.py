"""From the sign in each frame to text."""

HOLD_SECONDS = 0.4
RELEASE_SECONDS = 0.2
SPACE_SECONDS = 1.0


class Speller:
    """A sign is typed once it has been held. To double it, loosen the hand. Lowering the hand ends a word."""

    def __init__(self) -> None:
        self.text = ""
        self.shown: str | None = None
        self.typed: str | None = None
        self.shown_since = self.hand_seen_at = 0.0

    def update(self, seconds: float, sign: str | None, has_hand: bool) -> str:
        """Return what this frame adds to the text."""
        if sign != self.shown or seconds < self.shown_since:
            self.shown, self.shown_since = sign, seconds
        if has_hand or seconds < self.hand_seen_at:
            self.hand_seen_at = seconds
        held, added = seconds - self.shown_since, ""
        if sign != self.typed and held >= RELEASE_SECONDS:
            self.typed = None
        if sign and not self.typed and held >= HOLD_SECONDS:
            self.typed, added = sign, sign if len(sign) == 1 else f"{sign} "
        elif seconds - self.hand_seen_at >= SPACE_SECONDS and self.text[-1:].strip():
            added = " "
        self.text += added
        return added
