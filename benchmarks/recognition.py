"""The recognition figures in docs/recognition.md. Every accuracy is of networks trained without the people tested.

python -m benchmarks.recognition DATA [signs motions seven forecast shapes paths videos]

DATA holds hands/, landmarks/ and videos/. All of it takes about half an hour on one core.
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch

from benchmarks.speed import row, table
from gesturegan import Pose, Recognizer
from gesturegan.hands.detector import HandFollower, find_hands
from gesturegan.networks.forecast import PAST
from gesturegan.networks.motions import FRAMES
from gesturegan.networks.shapes import SILHOUETTE_SIZE
from gesturegan.networks.signs import SignNet
from gesturegan.recognition import weights
from gesturegan.recognition.forecast import STEP_SECONDS, STEPS_AHEAD, coming_pose, foreseen
from gesturegan.recognition.history import History
from gesturegan.recognition.motions import motion_chances
from gesturegan.recognition.paths import name_path
from gesturegan.recognition.shapes import decoded, silhouette
from gesturegan.recognition.signs import SignReader
from gesturegan.recognition.tracking import Tracker
from gesturegan.recognition.volumes import resampled
from gesturegan.training.recognition.forecast import teach_forecast, windows
from gesturegan.training.recognition.motion_data import SWIPES, Clip, read_clips
from gesturegan.training.recognition.motions import teach_motions
from gesturegan.training.recognition.sign_data import halfway_poses, read_examples
from gesturegan.training.recognition.signs import teach_signs
from gesturegan.training.sources import HandPhoto, hand_photos
from gesturegan.videos import VIDEO_SUFFIXES, timed_frames

FOLDS = [*((f"massey/p{number}",) for number in range(1, 6)), ("asl-home", "asl-closeups")]
MID_MOVEMENT = 1.0  # palm lengths a second, judged from the frames on both sides
TRACK_FRAME, TRACK_PALM = (960, 540), 110  # pixels; the tracks do not record the palm, so this is a guess


def signs(data: Path) -> None:
    examples = read_examples(data, None)
    photos = [photo for photo in hand_photos(data, None) if photo.person.startswith(sum(FOLDS, ()))]
    table("Left out", "A–Z", "Without J and Z", "Keypoints alone", "Detected afresh", "0–9", "Kept", "Halfway refused")
    for fold in FOLDS:
        network = teach_signs([one for one in examples if not one.person.startswith(fold)])
        tested, both = [photo for photo in photos if photo.person.startswith(fold)], SignReader(network)
        letters = [photo for photo in tested if photo.gesture.isalpha()]
        others = halfway_poses([one for one in examples if one.person.startswith(fold)], 2000, np.random.default_rng(1))
        columns = (
            [is_right(network, one, one.pose) for one in letters],
            [is_right(network, one, one.pose) for one in letters if one.gesture not in "JZ"],
            [is_right(network, one, one.pose, by_picture=False) for one in letters],
            [any(is_right(network, one, pose) for pose in find_hands(one.pixels)[:1]) for one in letters],
            [is_right(network, one, one.pose) for one in tested if one.gesture.isdigit()],
            [both.read(one.pose, one.pixels).name is not None for one in tested],
            [both.read(pose).name is None for pose in others],
        )
        row(" and ".join(fold), *map(share, columns))


def is_right(network: SignNet, photo: HandPhoto, pose: Pose, by_picture: bool = True) -> bool:
    """Whether the likeliest sign of the photo's own kind, letter or digit, is its label."""
    reader = SignReader(network, "letters" if photo.gesture.isalpha() else "digits")
    return photo.gesture in reader.names[reader.chances(pose, photo.pixels if by_picture else None).argmax()]


def share(outcomes: np.ndarray | list) -> str:
    return f"{np.mean(outcomes):.1%} of {len(outcomes)}" if len(outcomes) else ""


def by_person(clips: list[Clip]) -> Iterator[tuple[list[Clip], list[Clip]]]:
    for person in sorted({clip.person for clip in clips}):
        yield [clip for clip in clips if clip.person != person], [clip for clip in clips if clip.person == person]


def motions(data: Path, with_swipes: bool = False) -> None:
    clips = [clip for clip in read_clips(data / "landmarks/motions.npz") if with_swipes or clip.label not in SWIPES]
    table("Left out", "Whole clip", "First half", "First quarter")
    figures = []
    for training, tested in by_person(clips):
        network = teach_motions(training, mirror=not with_swipes)
        points, truth = np.array([resampled(clip.points) for clip in tested]), [clip.label for clip in tested]
        guesses = (
            torch.cat([motion_chances(network, some, FRAMES // part) for some in np.array_split(points, 20)])[
                :, :-1
            ].argmax(1)
            for part in (1, 2, 4)
        )
        figures.append([np.mean(np.array(network.labels)[best] == truth) for best in guesses])
        row(f"Person {tested[0].person}", *(f"{value:.1%}" for value in figures[-1]))
    row(f"Mean, {len(network.labels)} classes", *(f"{value:.1%}" for value in np.mean(figures, axis=0)))


def seven(data: Path) -> None:
    motions(data, with_swipes=True)


def forecast(data: Path) -> None:
    table("Left out", "Error against holding the pose: first half", "Whole clip")
    for training, tested in by_person(read_clips(data / "landmarks/motions.npz")):
        stretches = windows(tested)[..., :2]
        guesses = foreseen(teach_forecast(training), stretches.flatten(0, 1)[:, :PAST]).view_as(stretches[:, :, -1])
        ours, held = (
            (guess - stretches[:, :, -1]).norm(dim=3).mean((0, 2)) for guess in (guesses, stretches[:, :, PAST - 1])
        )
        row(
            f"Person {tested[0].person}",
            *(f"{ours[:end].sum() / held[:end].sum() - 1:+.0%}" for end in (len(ours) // 2, None)),
        )


def shapes(data: Path) -> None:
    network, truth = weights.load("shapes"), torch.stack([silhouette(one.pose) for one in read_examples(data, "test")])
    rebuilt = decoded(network, network.encode(truth)[0], SILHOUETTE_SIZE)
    for name, guess in (("VAE", rebuilt > 0.5), ("Mean shape", truth.mean(0) > 0.5)):
        overlap = (guess & (truth > 0.5)).sum((1, 2)) / (guess | (truth > 0.5)).sum((1, 2))
        print(f"{name}: intersection over union {overlap.mean():.3f} on {len(truth)} test hands")


def paths(data: Path) -> None:
    tracks = np.load(data / "landmarks/fingertip-tracks.npz")
    names = np.array([str(name_path(points * np.divide(TRACK_FRAME, TRACK_PALM))) for points in tracks["points"]])
    table("Track", "Clockwise", "Anticlockwise", "Swipe")
    for label in np.unique(tracks["label"]):
        found = names[tracks["label"] == label]
        row(label, *(share(np.char.startswith(found, name)) for name in ("circle_clock", "circle_anti", "swipe")))


def videos(data: Path) -> None:
    model, outcomes = Recognizer(), {}  # type: ignore[var-annotated]
    table("Video", "Frames a second")
    for path in sorted(path for path in (data / "videos").rglob("*") if path.suffix in VIDEO_SUFFIXES):
        watcher, started = model.watch(), time.perf_counter()
        readings = [(seconds, watcher.see(frame, seconds)) for seconds, frame in timed_frames(path, 30)]
        row(path.name, f"{len(readings) / (time.perf_counter() - started):.0f}")
        for name, outcome in [*tracked(path), *in_movement(model, path, readings)]:
            outcomes.setdefault(name, []).append(outcome)
    ours, held = np.mean(outcomes.pop("forecast"), axis=0)
    print(f"The forecast's error against holding the pose: {ours / held - 1:+.0%}")
    for name, values in outcomes.items():
        print(f"{name}: {share(values)}")


def tracked(path: Path) -> Iterator[tuple[str, object]]:
    """Whether the centroid lies among the detector's joints, before the tracker has been shown them."""
    follower, trackers, unaided = HandFollower(), {every: Tracker() for every in (1, 15)}, {}  # type: ignore[var-annotated]
    for _, frame in timed_frames(path, 30):
        pose = follower.find(frame)
        for every, tracker in trackers.items():
            track = tracker.follow(frame)
            if pose and tracker.skin is not None:
                hull = cv2.convexHull(pose.points[:, :2].astype(np.float32))
                inside = cv2.pointPolygonTest(hull, track.centroid.tolist(), True) if track else -np.inf
                yield f"On the hand, when shown it every {every} frames", inside > -0.1 * pose.palm_length
            unaided[every] = unaided.get(every, every) + 1
            if pose and unaided[every] >= every:
                tracker.learn(pose)
                unaided[every] = 0


def in_movement(model: Recognizer, path: Path, readings: list) -> Iterator[tuple[str, object]]:
    history, ahead, reader = History(), round(30 * STEPS_AHEAD * STEP_SECONDS), SignReader(model.signs)
    poses: list[Pose | None] = [reading.pose for _, reading in readings]
    for index, (seconds, frame) in enumerate(timed_frames(path, 30)):
        before, after, coming = (
            poses[at] if 0 <= at < len(poses) else None for at in (index - 2, index + 2, index + ahead)
        )
        if not (pose := poses[index]):
            continue
        history.add(seconds, pose)
        if coming:
            truth = coming.points[:, :2] - coming.points[0, :2] + pose.points[0, :2]
            guesses = coming_pose(model.forecast, history), pose
            yield (
                "forecast",
                [np.linalg.norm(guess.points[:, :2] - truth, axis=1).mean() / pose.palm_length for guess in guesses],
            )
        if (
            before
            and after
            and np.linalg.norm((after.points - before.points)[:, :2], axis=1).mean() * 30 / 4
            > MID_MOVEMENT * pose.palm_length
        ):
            yield "Mid-movement frames refused", readings[index][1].sign.name is None
            yield "The same, read as still photos", reader.read(pose, frame).name is None


def main() -> None:
    parts = {part.__name__: part for part in (signs, motions, seven, forecast, shapes, paths, videos)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    for name in arguments.parts:
        torch.manual_seed(0)
        parts[name](arguments.data)


if __name__ == "__main__":
    main()
