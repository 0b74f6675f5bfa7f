"""A scene as bytes for the page: JSON, followed by every coordinate as a 64-bit float."""

import json
from typing import Any

import numpy as np

from patrec.lab.scene.scene import Picture, Scene


def pack(scene: Scene | Picture) -> bytes:
    """The JSON's length in 8 bytes, the JSON padded to a multiple of 8, and the floats.

    In the JSON, an array is replaced by where it starts and ends among the floats.
    """
    arrays: list[bytes] = []
    end = 0

    def plain(value: Any) -> Any:
        nonlocal end
        if isinstance(value, np.ndarray):
            arrays.append(value.astype("<f8", copy=False).tobytes())
            end += value.size
            return end - value.size, end
        if isinstance(value, np.generic):
            return value.item()
        fields = {**vars(value), "type": type(value).__name__}
        fields.pop("effect", None)
        return fields

    text = json.dumps(
        scene, default=plain, separators=(",", ":"), allow_nan=False, check_circular=False
    ).encode()
    text += b" " * (-len(text) % 8)
    return b"".join([len(text).to_bytes(8, "little"), text, *arrays])
