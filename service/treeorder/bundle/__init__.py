"""Model bundles: a folder of ONNX graphs and vocabularies, described by `manifest.json`."""

from treeorder.bundle.finding import EMBEDDED, find_bundles, locate_bundle
from treeorder.bundle.manifest import FORMAT_VERSION, MANIFEST, Bundle, checksum, read_manifest

__all__ = [
    "EMBEDDED",
    "FORMAT_VERSION",
    "MANIFEST",
    "Bundle",
    "checksum",
    "find_bundles",
    "locate_bundle",
    "read_manifest",
]
