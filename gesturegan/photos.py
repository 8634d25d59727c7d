"""The one photo reader, and the one writer."""

import io
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from gesturegan.errors import InputError
from gesturegan.files import replacing

PhotoSource = str | Path | io.BytesIO | Image.Image | np.ndarray

MAX_PIXELS = 110_000_000
MAX_BYTES = 60 * 2**20
MIN_SIDE = 16
FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")
PHOTO_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic", ".heif", ".gif", ".bmp", ".tif", ".tiff"}
TOO_MANY_PIXELS = "The photo has more than {} megapixels. Scale it down first."
SAVE_OPTIONS: dict[str, dict] = {
    ".png": {"format": "PNG", "compress_level": 1},
    ".jpg": {"format": "JPEG", "quality": 95, "subsampling": 0},
    ".jpeg": {"format": "JPEG", "quality": 95, "subsampling": 0},
    ".webp": {"format": "WEBP", "quality": 95},
}


def photos_in(folder: Path, recursive: bool = False) -> list[Path]:
    paths = folder.glob("**/*" if recursive else "*")
    return sorted(path for path in paths if path.suffix.lower() in PHOTO_SUFFIXES and not path.name.startswith("."))


def read_photo(source: PhotoSource, max_pixels: int = MAX_PIXELS) -> np.ndarray:
    """Upright 8-bit sRGB pixels (H, W, 3), over white where the photo is transparent."""
    if isinstance(source, np.ndarray):
        if source.dtype != np.uint8 or source.shape[2:] not in ((), (3,), (4,)) or source.ndim < 2:
            raise InputError("A photo given as an array must be RGB bytes, with shape (height, width, 3).")
        source = Image.fromarray(source)
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd EXIF, and of sizes that we check ourselves
            if isinstance(source, Image.Image):
                return to_srgb(source.copy(), max_pixels)
            with open_photo(source) as image:
                return to_srgb(image, max_pixels)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(TOO_MANY_PIXELS.format(max_pixels // 10**6)) from None
    except UnidentifiedImageError:
        raise InputError("The file is not a photo. Use JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP or TIFF.") from None
    except PermissionError:
        raise InputError("You do not have permission to read the photo.") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise InputError("The photo is damaged or cut short. Save or copy it again.") from error


def open_photo(source: str | Path | io.BytesIO) -> Image.Image:
    import pillow_heif  # not at the top: training from a pack runs without it

    pillow_heif.register_heif_opener()
    if not isinstance(source, io.BytesIO) and not Path(source).is_file():
        raise InputError(f"There is no file at {source}.")
    size = source.getbuffer().nbytes if isinstance(source, io.BytesIO) else Path(source).stat().st_size
    if size == 0:
        raise InputError("The file is empty.")
    if size > MAX_BYTES:
        raise InputError(f"The photo is larger than {MAX_BYTES // 2**20} MB. Save it smaller first.")
    return Image.open(source, formats=FORMATS)


def to_srgb(image: Image.Image, max_pixels: int) -> np.ndarray:
    if image.width * image.height > max_pixels:
        raise InputError(TOO_MANY_PIXELS.format(max_pixels // 10**6))
    if min(image.size) < MIN_SIDE:
        raise InputError(f"The photo is under {MIN_SIDE} pixels on a side, too small to hold a hand.")
    ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    if image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("L" if image.mode == "LA" else "RGB")
    if profile:
        image = apply_profile(image, profile)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if alpha:
        image = Image.composite(image, Image.new("RGB", image.size, "white"), alpha)
    return np.asarray(image)


def apply_profile(image: Image.Image, data: bytes) -> Image.Image:
    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(data))
        if ImageCms.getProfileDescription(profile).startswith("sRGB"):
            return image  # converting would only round its pixels
        return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), outputMode="RGB") or image
    except (OSError, ImageCms.PyCMSError):
        return image  # viewers ignore a broken profile too


def encode_photo(image: Image.Image, suffix: str) -> bytes:
    """A file in the format that the suffix names. Pictures made from pixels carry no metadata."""
    options = SAVE_OPTIONS.get(suffix.lower())
    if not options:
        raise InputError("The picture's name must end in .png, .jpg or .webp.")
    if image.mode == "RGBA" and options["format"] == "JPEG":
        raise InputError("JPEG has no transparency. Use a name that ends in .png or .webp.")
    file = io.BytesIO()
    image.save(file, **options)
    return file.getvalue()


def write_photo(image: Image.Image, path: Path) -> None:
    data = encode_photo(image, path.suffix)
    with replacing(path) as draft:
        draft.write_bytes(data)
