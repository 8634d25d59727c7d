"""Reading gestures: tracking, signs, motions and prediction."""
