"""What the page may send. Anything else is refused before it reaches the model."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field, FiniteFloat

from gesturegan.hands.detector import MAX_HANDS
from gesturegan.hands.pose import MAX_COORDINATE, Pose, Side
from gesturegan.hands.skeleton import JOINTS
from gesturegan.recognition.signs import Mode
from gesturegan.recognition.views import ViewName
from gesturegan.synthesis.animation import MAX_POSES

MAX_LIVE_SIDE = 1024

Coordinate = Annotated[FiniteFloat, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
Points = Annotated[list[tuple[Coordinate, Coordinate, Coordinate]], Field(min_length=JOINTS, max_length=JOINTS)]
Jpeg = Annotated[Base64Bytes, Field(max_length=400_000)]
Finger = Annotated[int, Field(ge=0, lt=5)]
Text = Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")]


class Hand(BaseModel):
    side: Side
    source: Points  # where the hand is in the photo
    target: Points

    @classmethod
    def of(cls, source: Pose, target: Pose) -> "Hand":
        return cls.model_validate(
            {"side": source.side, "source": source.points.tolist(), "target": target.points.tolist()}
        )

    def poses(self) -> tuple[Pose, Pose]:
        return Pose(self.source, self.side), Pose(self.target, self.side)


Hands = Annotated[list[Hand], Field(min_length=1, max_length=MAX_HANDS)]


class Plain(BaseModel):
    kind: Literal["show", "other-side", "mirror", "add-hand"]


class Drag(BaseModel):
    kind: Literal["drag"]
    joint: Annotated[int, Field(ge=0, lt=JOINTS)]
    to: tuple[Coordinate, Coordinate]
    free: bool


class Named(BaseModel):
    kind: Literal["preset", "file"]
    name: Text  # a preset's name, or an upload's path


class Camera(BaseModel):
    kind: Literal["camera"]
    jpeg: Jpeg


class Slider(BaseModel):
    kind: Literal["curl", "spread", "turn", "scale"]
    value: Annotated[FiniteFloat, Field(ge=-2, le=2)]
    finger: Finger = 0


class OneFinger(BaseModel):
    kind: Literal["front", "behind", "reset-finger"]
    finger: Finger


Action = Annotated[Plain | Drag | Named | Camera | Slider | OneFinger, Field(discriminator="kind")]


class Open(BaseModel):
    path: Text


class State(BaseModel):
    """The page holds all the poses, so the server can forget a photo at any time and lose no work."""

    token: Text
    hands: Hands
    active: Annotated[int, Field(ge=0)] = 0


class Edit(State):
    action: Action
    correcting: bool = False
    region: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None
    max_side: Annotated[int, Field(ge=1, le=MAX_LIVE_SIDE)] = 640


class Export(State):
    kind: Literal["screen", "png", "jpg", "hand", "skeleton", "openpose"]


class Animate(State):
    kind: Literal["gif", "mp4"]
    keys: Annotated[list[Annotated[list[Points], Field(max_length=MAX_HANDS)]], Field(max_length=MAX_POSES)] = []
    word: Text = ""


class Watch(BaseModel):
    token: Text = ""  # of the stream that this one replaces
    mode: Mode
    background: Text = ""  # an upload's path


class Frame(BaseModel):
    token: Text
    jpeg: Jpeg
    seconds: Annotated[FiniteFloat, Field(ge=0, le=1e7)]
    mode: Mode
    view: ViewName


class Still(Open):
    mode: Mode
    view: ViewName
    background: Text = ""
