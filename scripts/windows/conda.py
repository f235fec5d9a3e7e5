"""conda-forge's packages for Windows, each pinned by its file's name and SHA-256."""

import asyncio
import sys
from functools import partial
from pathlib import Path

import steps
from rattler import Channel
from rattler.networking import Client
from rattler.package_streaming import download_and_extract

PYTHON = "3.11"
"""Later ones ask WMI about the system in a way that Wine 8 lacks, so they couldn't be tested."""

_CHANNEL = f"{Channel('conda-forge').base_url}win-64"
_PINS = {
    "python-3.11.16-hb12b558_0_cpython": "2d6b42b3749d92a07ebb74fb02e1c4a3b8082cc2dede986351f8fd07a803de56",
    "bzip2-1.0.8-h0ad9c76_10": "04767466ee9227c9c57ab2c6503e0149177d34111c7418d2f420297acb1eb229",
    "libexpat-2.8.1-hac47afa_1": "1a54d874addda73b6f7164d5f3905821277a1831bcc05edd74b3085391688571",
    "libffi-3.7.0-h3d046cb_1": "613e8077c5cca5df7fe84ade7d5050301bee3c6c4c450ffe61d34a349ab4f11c",
    "liblzma-5.8.3-hfd05255_1": "d36c4a1e1f80fd08e18a407e03622ff2f34dfdd022da6488ad19603dea19e6d5",
    "libsqlite-3.53.4-hf5d6505_1": "0a45d7c0f20146fff787a106f8fa187872e309c70975ff8f0936e188914c26ad",
    "libzlib-1.3.2-hfd05255_3": "0629c2cc0404d3bb29d6baa7b4ba62da80797015e86de050db81ea5a07050527",
    "openssl-3.6.4-hf411b9b_0": "9dddb559ba49744d5d94092d8d13cb0567f5c3b3f439f3acf28433d1f4256acc",
    "vc14_runtime-14.51.36247-habf1de7_41": "4e4cb599cdc41bf2109d1464c127b5bcbddf548ce3e322e612afb691338b48f8",
    "ucrt-10.0.26100.0-h57928b3_0": "3005729dce6f3d3f5ec91dfc49fc75a0095f9cd23bab49efb899657297ac91a5",
}


def package(name: str) -> Path:
    """The folder that holds it unpacked."""
    pin = next(pin for pin in _PINS if pin.startswith(f"{name}-"))
    return steps.kept(f"conda-{name}", [_PINS[pin]], partial(_unpack, pin))


def _unpack(pin: str, folder: Path) -> None:
    async def download() -> tuple[bytes, bytes]:
        return await download_and_extract(Client.default_client(), f"{_CHANNEL}/{pin}.conda", folder)

    sha256, _md5 = asyncio.run(download())
    if sha256.hex() != _PINS[pin]:
        sys.exit(f"The download of {pin} has the SHA-256 {sha256.hex()}, which is not the pinned one.")
