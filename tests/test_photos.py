import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from gesturegan import InputError, photos
from gesturegan.photos import read_photo, write_photo
from tests.support import EXAMPLES, difference

PHOTO = Image.open(EXAMPLES / "open.jpg").resize((120, 144))
Turn = Image.Transpose
STORED_AS = {
    2: Turn.FLIP_LEFT_RIGHT,
    3: Turn.ROTATE_180,
    4: Turn.FLIP_TOP_BOTTOM,
    5: Turn.TRANSPOSE,
    6: Turn.ROTATE_90,
    7: Turn.TRANSVERSE,
    8: Turn.ROTATE_270,
}


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("orientation", STORED_AS)
def test_every_orientation_comes_out_upright(orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert np.array_equal(read_photo(saved(PHOTO.transpose(STORED_AS[orientation]), exif=exif)), PHOTO)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "CMYK"),
        ("WEBP", "RGB"),
        ("AVIF", "RGB"),
        ("HEIF", "RGB"),
        ("GIF", "P"),
        ("TIFF", "RGB"),
        ("BMP", "RGB"),
    ],
)
def test_every_format_keeps_the_colours(kind, mode):
    pillow_heif.register_heif_opener()
    assert (
        difference(read_photo(saved(PHOTO.quantize() if mode == "P" else PHOTO.convert(mode), kind)), PHOTO).mean() < 4
    )


def test_a_colour_profile_is_applied():
    # sRGB's profile with red and blue exchanged stands for any other gamut.
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    profile = profile.replace(b"rXYZ", b"####").replace(b"bXYZ", b"rXYZ").replace(b"####", b"bXYZ")
    profile = profile.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    stored = Image.merge("RGB", PHOTO.split()[::-1])
    assert difference(read_photo(saved(stored, icc_profile=profile)), PHOTO).max() <= 1


def test_sixteen_bits_are_scaled_and_not_clipped():
    grey = np.asarray(PHOTO.convert("L"))
    assert np.array_equal(read_photo(saved(Image.fromarray(grey.astype(np.uint16) * 257)))[..., 1], grey)


def test_the_colour_under_transparency_never_shows():
    assert (read_photo(saved(Image.new("RGBA", (20, 20), (255, 0, 255, 0)))) == 255).all()


def test_the_callers_array_is_not_shared():
    array = np.array(PHOTO)
    pixels = read_photo(array)
    array[:] = 0
    assert np.array_equal(pixels, PHOTO)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (io.BytesIO(), "empty"),
        (io.BytesIO(b"just some text"), "not a photo"),
        (io.BytesIO(saved(PHOTO, "JPEG").getvalue()[:1500]), "cut short"),
        (saved(Image.new("1", (11_000, 10_100))), "110 megapixels"),
        (saved(Image.new("L", (4, 400))), "too small"),
        ("nowhere.jpg", "no file"),
        (np.zeros((30, 30, 3)), "RGB bytes"),
    ],
)
def test_a_bad_photo_is_refused_with_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        read_photo(source)


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(photos, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="larger than"):
        read_photo(saved(PHOTO))


def test_a_result_carries_no_metadata(model, tmp_path):
    exif = Image.Exif()
    exif[0x010F] = "SecretCamera"
    result = model.open(saved(PHOTO, "JPEG", exif=exif, comment="SecretPlace"), hands=[]).render({})
    write_photo(result, tmp_path / "out.jpg")
    assert b"Secret" not in (tmp_path / "out.jpg").read_bytes()
