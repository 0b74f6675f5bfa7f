"""Where a scene's marks belong, and where an SVG file, a matplotlib figure or an image has them.

A box is (left, top, width, height), and a place is (x, y), in pixels from the top left.
"""

import base64
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from PIL import Image
from scipy import ndimage

from patrec.lab.scene import marks, palette
from patrec.lab.scene.marks import Handle, Text
from patrec.lab.scene.scene import Picture

SVG = "{http://www.w3.org/2000/svg}"
#: An init script. It keeps the newest scene that Python sent, and counts the page's requests.
LISTEN = """
window.requests = 0;
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      if (data.message?.scene) window.scene = new Uint8Array(data.message.scene.slice(0));
    });
  }
  postMessage(...given) {
    window.requests++;
    super.postMessage(...given);
  }
};
"""
_RASTERISE = """async ([text, density]) => {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode();
  const canvas = document.createElement("canvas");
  const [width, height] = [image.width * density, image.height * density];
  [canvas.width, canvas.height] = [Math.ceil(width), Math.ceil(height)];
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  return canvas.toDataURL();
}"""


def picture_on(page):
    """The picture that the page was last sent, as the objects that Python made."""
    packed = base64.b64decode(page.evaluate("scene.toBase64()"))
    end = 8 + int.from_bytes(packed[:8], "little")
    numbers = np.frombuffer(packed[end:])
    kinds = {**vars(marks), "Style": palette.Style, "Picture": Picture}

    def rebuilt(fields):
        if "xy" in fields:
            fields["xy"] = numbers[slice(*fields["xy"])].reshape(-1, 2)
        kind = kinds.get(fields.pop("type"))
        return kind(**fields) if kind else fields

    return json.loads(packed[8:end], object_hook=rebuilt)["picture"]


def printed(plot):
    """The marks that go on paper, in the order of drawing."""
    handles = [m for m in plot.marks if isinstance(m, Handle) and m.look != "knob"]
    return [m for m in plot.marks if not isinstance(m, Handle)] + handles


def places(mark, plot, box, pixel=1):
    """Where the mark's points belong. `pixel` is the size of a CSS pixel."""
    xy = mark.xy if hasattr(mark, "xy") else [[mark.x, mark.y]]
    rows = np.vstack([[plot.x.low, plot.y.low], [plot.x.high, plot.y.high], xy])
    for k, axis in enumerate((plot.x, plot.y)):
        if axis.scale == "log":
            rows[:, k] = np.log(rows[:, k])
    low, high, points = rows[0], rows[1], rows[2:]
    corner, size = np.array(box[:2]), np.array(box[2:])
    unit = size / (high - low)
    if plot.aspect != "free":
        unit[:] = unit.min()
    offset = pixel * np.array(mark.offset) if isinstance(mark, Text) else 0
    found = corner + size / 2 + ((points - (low + high) / 2) * unit + offset) * [1, -1]
    return found[np.isfinite(found).all(axis=1)]


def in_svg(text):
    """For each plot: its origin, its box from there, and the places of each element in the box."""

    def pairs(words):
        return np.array(re.findall(r"-?[\d.]+(?:e[-+]\d+)?", words), float).reshape(-1, 2)

    def located(element):
        if element.tag == f"{SVG}g":
            return np.reshape([pairs(marker.get("d")).mean(axis=0) for marker in element], (-1, 2))
        return pairs(element.get("d") or element.get("transform", ""))

    for group in ElementTree.fromstring(text).findall(f"{SVG}g[{SVG}clipPath]"):
        rectangle = group.find(f"{SVG}clipPath/{SVG}rect")
        box = [float(rectangle.get(name)) for name in ("x", "y", "width", "height")]
        drawn, handles = group.findall(f"{SVG}g[@clip-path]")
        # A handle is drawn twice, first as a white rim.
        yield pairs(group.get("transform"))[0], box, [*map(located, [*drawn, *handles[1::2]])]


def in_matplotlib(figure):
    """For each plot: its box, and the places of each artist in the order of drawing."""
    FigureCanvasAgg(figure).draw()

    def located(artist):
        if isinstance(artist, Annotation):
            xy = artist.get_transform().transform([artist.get_position()])
        elif isinstance(artist, Line2D):
            xy = artist.get_transform().transform(artist.get_xydata())
        else:
            xy = artist.get_transform().transform(artist.get_path().vertices)
        return xy[np.isfinite(xy).all(axis=1)] * [1, -1]

    for axes in figure.axes:
        artists = sorted([*axes.lines, *axes.patches, *axes.texts], key=lambda a: a.zorder)
        box = axes.bbox
        yield (box.x0, -box.y1, box.width, box.height), [*map(located, artists)]


def image(content, density=1):
    """A PNG file or data address on white, with a row and a column for each CSS pixel."""
    if isinstance(content, str):
        content = base64.b64decode(content.partition(",")[2])
    drawn = Image.open(io.BytesIO(content)).convert("RGBA")
    whole = Image.alpha_composite(Image.new("RGBA", drawn.size, "white"), drawn).convert("RGB")
    size = [int(side / density) for side in drawn.size]
    part = (0, 0, size[0] * density, size[1] * density)
    return np.asarray(whole.resize(size, Image.Resampling.BOX, part), np.int16)


def image_of_svg(page, content, density=1):
    return image(page.evaluate(_RASTERISE, [content.decode(), density]), density)


def differences(first, second):
    """The places where one image has ink that the other has not, within a pixel or so."""

    def beyond(a, b):
        return ndimage.minimum_filter(b, (3, 3, 1)) - a

    a, b = (ndimage.uniform_filter(each, (3, 3, 1)) for each in (first, second))
    return np.argwhere(np.maximum(beyond(a, b), beyond(b, a)).max(axis=2) > 60)[:, ::-1]
