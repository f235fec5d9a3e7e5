"""The weights that ship with the package: one flat array of 16-bit floats, in NumPy's file format."""

from functools import cache
from pathlib import Path

import numpy as np

from omba.engine.kernels.compiling import Floats
from omba.engine.network.layers import WEIGHTS, Network, aligned, network_over

SHIPPED = Path(__file__).with_name("weights.npy")


@cache
def shipped_network() -> Network:
    weights = aligned(WEIGHTS)
    weights[:] = np.load(SHIPPED)
    return network_over(weights)


def save_weights(weights: Floats, path: Path) -> None:
    with path.open("wb") as file:
        np.save(file, weights.astype(np.float16))
