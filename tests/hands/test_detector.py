import numpy as np
import pytest

from gesturegan.hands.detector import HandFollower, find_hands, separation
from gesturegan.hands.wrist import placed
from gesturegan.photos import read_photo
from tests.support import EXAMPLES


@pytest.mark.parametrize("name", ["open", "peace", "point"])
def test_each_example_is_found_as_it_was_drawn(name, drawn):
    (hand,) = find_hands(read_photo(EXAMPLES / f"{name}.jpg"))
    assert hand.side == drawn[name].side
    assert separation(drawn[name], hand) < 0.1


def test_a_distant_hand_is_found(drawn):
    photo = np.pad(read_photo(EXAMPLES / "open.jpg"), ((2500, 800), (2000, 2500), (0, 0)), "edge")
    (hand,) = find_hands(photo)
    assert separation(placed(drawn["open"], 2000 + 2500j), hand) < 0.15


def test_a_dim_hand_is_found(drawn):
    (hand,) = find_hands(read_photo(EXAMPLES / "open.jpg") // 7)
    assert separation(drawn["open"], hand) < 0.1


def test_a_wall_has_no_hand():
    assert find_hands(read_photo(EXAMPLES / "open.jpg")[:100]) == []


def test_a_follower_that_is_dropped_closes_its_graph(scene):
    follower = HandFollower()
    found = follower.find(scene.photo)
    assert separation(scene.hand(), found) < 0.1
    graph = follower.landmarker.graph
    del follower
    with pytest.raises(ValueError, match="already None"):
        graph.close()
