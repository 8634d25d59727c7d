"""The four calls that the editor makes."""

import io

from gesturegan.errors import InputError
from gesturegan.hands.detector import MAX_HANDS
from gesturegan.hands.drawing import draw_skeletons
from gesturegan.hands.pose import Pose
from gesturegan.hands.pose_files import to_openpose
from gesturegan.hands.presets import skeleton_to_place, spell
from gesturegan.photos import encode_photo
from gesturegan.recognition.recognizer import Recognizer
from gesturegan.synthesis.animation import FRAMES_PER_SECOND, animate
from gesturegan.synthesis.model import GestureGAN
from gesturegan.synthesis.scene import Scene
from gesturegan.videos import write_animation
from gesturegan.web import actions
from gesturegan.web.messages import Animate, Edit, Export, Hand, Open, State
from gesturegan.web.replies import data_url, for_screen
from gesturegan.web.shelf import Shelf
from gesturegan.web.uploads import uploaded

SCREEN_SIDE = 4096  # phones cannot draw a larger picture


class Service:
    def __init__(self, model: GestureGAN, recognizer: Recognizer, shelf: Shelf) -> None:
        self.model, self.recognizer, self.shelf = model, recognizer, shelf

    def open(self, message: Open) -> dict:
        with uploaded(message.path) as path:
            scene = self.model.open(path)
        hands = scene.hands or [skeleton_to_place(scene.size)]
        return {
            "token": self.shelf.put(scene),
            "size": scene.size,
            "found": bool(scene.hands),
            "hands": [Hand.of(hand, hand).model_dump() for hand in hands],
            "readings": self.readings(hands[0], hands[0]),
            "picture": for_screen(scene.render({}, max_side=SCREEN_SIDE)),
        }

    def edit(self, message: Edit) -> dict:
        """Apply one action to the active hand, and draw the frame that shows it."""
        hands, active = list(message.hands), message.active
        # While keypoints are being corrected nothing is drawn, so the hand need not be cut out at each step.
        needs_hands = not message.correcting or message.action.kind == "file"
        scene = self.scene(message) if needs_hands else self.shelf.get(message.token)
        if message.action.kind == "add-hand" and len(hands) < MAX_HANDS:
            hands.append(Hand.of(*[skeleton_to_place(scene.size)] * 2))
            active = len(hands) - 1
        if active >= len(hands):
            raise InputError("The photo has no such hand.")
        source, target = hands[active].poses()
        if not message.correcting:
            target = actions.perform(message.action, scene, active, target, source)
        elif message.action.kind != "show":
            source = target = actions.perform(message.action, scene, active, source, None)
        hands[active] = Hand.of(source, target)
        reply = {
            "hands": [hand.model_dump() for hand in hands],
            "active": active,
            "readings": self.readings(target, source),
        }
        if message.correcting:
            return reply
        return reply | {
            "picture": for_screen(scene.render(targets(hands), max_side=message.max_side, region=message.region))
        }

    def export(self, message: Export) -> dict:
        scene, poses = self.scene(message), targets(message.hands)
        match message.kind:
            case "screen":
                return {"file": for_screen(scene.render(poses, max_side=SCREEN_SIDE))}
            case "openpose":
                return {"file": data_url(to_openpose(list(poses.values()), scene.size).encode(), ".json")}
            case "skeleton":
                picture = draw_skeletons(list(poses.values()), scene.size)
            case "hand":
                picture = scene.cut_out({hand: pose for hand, pose in poses.items() if hand == message.active})
            case _:
                picture = scene.render(poses)
        suffix = ".jpg" if message.kind == "jpg" else ".png"
        return {"file": data_url(encode_photo(picture, suffix), suffix)}

    def animate(self, message: Animate) -> dict:
        scene, suffix, file = self.scene(message), f".{message.kind}", io.BytesIO()
        if message.word:
            keys = [
                targets(message.hands) | {message.active: pose}
                for pose in spell(message.word, scene.hand(message.active))
            ]
        else:
            keys = [dict(enumerate(map(Pose, key))) for key in message.keys]
        write_animation(animate(scene, keys), file, suffix, FRAMES_PER_SECOND)
        return {"file": data_url(file.getvalue(), suffix)}

    def readings(self, pose: Pose, source: Pose) -> dict:
        sign = self.recognizer.sign(pose)
        return actions.readings(pose, source) | {"sign": sign.name and str(sign)}

    def scene(self, state: State) -> Scene:
        """The visitor's photo, with the keypoints as the page now has them."""
        scene = self.shelf.get(state.token).with_hands([hand.poses()[0] for hand in state.hands])
        self.shelf.put(scene, state.token)
        return scene


def targets(hands: list[Hand]) -> dict[int, Pose]:
    return {index: hand.poses()[1] for index, hand in enumerate(hands)}
