from gesturegan.hands.presets import PRESETS


def run() -> None:
    print("\n".join(PRESETS))
