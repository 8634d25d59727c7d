import numpy as np
import pytest

from gesturegan import InputError
from gesturegan.hands.articulation import Articulation
from gesturegan.photos import read_photo
from gesturegan.recognition.signs import SignReader
from gesturegan.recognition.spelling import Speller
from tests.support import EXAMPLES, hand_at


@pytest.mark.parametrize("left", [False, True])
def test_keypoints_name_a_sign_with_either_hand(recognizer, left):
    names = "ABCDEFIKLRSTUWXY"
    assert "".join(recognizer.sign(hand_at(name, left=left), "letters").name or "?" for name in names) == names
    assert (
        "".join(recognizer.sign(hand_at(name, left=left), "digits").name or "?" for name in "0123456789")
        == "0123456789"
    )


def test_a_shape_with_two_names_follows_the_mode(recognizer):
    photo = read_photo(EXAMPLES / "peace.jpg")
    signs = [recognizer.read(photo, mode).sign for mode in ("both", "letters", "digits")]
    assert [(sign.name, sign.also) for sign in signs] == [("V", "2"), ("V", None), ("2", None)]
    assert recognizer.read(photo[:, ::-1]).sign.name == "V"
    assert recognizer.sign(hand_at("Y"), "digits").name is None
    with pytest.raises(InputError, match="mode"):
        recognizer.sign(hand_at(), "words")


def test_no_hand_a_half_closed_hand_and_a_moving_hand_are_no_sign(recognizer):
    assert recognizer.read(np.full((200, 200, 3), 90, np.uint8)).sign.name is None
    halfway = Articulation.of(hand_at("5")).towards(Articulation.of(hand_at("S")), 0.5)
    assert recognizer.sign(halfway.pose()).name is None
    reader = SignReader(recognizer.signs)
    chances = reader.chances(hand_at("L"))
    assert (reader.decide(chances, speed=0.2).name, reader.decide(chances, speed=2).name) == ("L", None)
    doubtful = chances * 0.4 / chances.max()
    assert (reader.decide(doubtful, held="L").name, reader.decide(doubtful, held="A").name) == ("L", None)


@pytest.mark.parametrize(
    ("tenths", "text"),
    [
        ("HHHHHHHHHHHHIIIIII", "HI"),
        ("HHHHHH.HHHHHHSSIIIIII", "HI"),
        ("LLLLLL....LLLLLL", "LL"),
        ("            AAAAAA                        BBBBBB", "A B"),
    ],
)
def test_held_signs_are_typed_once(tenths, text):
    speller = Speller()
    typed = [
        speller.update(index / 10, sign if sign.isalpha() else None, sign != " ") for index, sign in enumerate(tenths)
    ]
    assert "".join(typed) == speller.text == text
