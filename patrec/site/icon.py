"""The lab's icon: two classes, and the boundary between them."""

import io

import numpy as np
from PIL import Image, ImageDraw

#: The sizes for a browser tab and an iPhone, and the two for Android.
SIZES = (64, 180, 192, 512)
_CANVAS = 1024


def icon_files() -> dict[str, bytes]:
    """PNG files, by name."""
    image = Image.new("RGB", (_CANVAS, _CANVAS), "white")
    draw = ImageDraw.Draw(image)
    turn = np.exp(2j * np.pi * np.linspace(0, 1, 120))
    ellipse = 20 + 41j + (13 * turn.real + 9j * turn.imag) * np.exp(0.6j)
    t = np.linspace(0, 1, 200)
    boundary = (1 - t) ** 2 * (22 + 8j) + 2 * t * (1 - t) * (27 + 36j) + t**2 * (56 + 46j)
    dots = [(point + 2 * turn, "#222222") for point in boundary]
    for outline, colour in ((ellipse, "#0072b2"), (45 + 21j + 10 * turn, "#d55e00"), *dots):
        draw.polygon((outline * _CANVAS / 64).view(float).tolist(), colour)

    files = {}
    for size in SIZES:
        image.resize((size, size), Image.Resampling.BOX).save(png := io.BytesIO(), "png")
        files[f"icon-{size}.png"] = png.getvalue()
    return files
