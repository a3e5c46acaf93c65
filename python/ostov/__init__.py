"""Clustering by exact minimum spanning tree.

>>> tree = ostov.spanning_tree([[0, 0], [0, 1], [5, 5]])
>>> tree.cut(n_clusters=2)
array([0, 0, 1], dtype=int32)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ostov._native import VERSION as _VERSION
from ostov._native import Densities, Tree, spanning_forest, spanning_tree
from ostov._spacing import Spacing

__all__ = [
    "HDBSCAN",
    "Catalogue",
    "Densities",
    "Genie",
    "SingleLinkage",
    "Spacing",
    "Tree",
    "linkage",
    "load",
    "spanning_forest",
    "spanning_tree",
]
__version__ = _VERSION

# Imported on first use, so that `import ostov` does not wait for scikit-learn, nor the command
# for NumPy.
_MODULE_OF = {
    "Catalogue": "ostov._catalogue",
    "Genie": "ostov._estimators",
    "HDBSCAN": "ostov._estimators",
    "SingleLinkage": "ostov._estimators",
    "linkage": "ostov._linkage",
    "load": "ostov._catalogue",
}

if TYPE_CHECKING:
    from ostov._catalogue import Catalogue, load
    from ostov._estimators import HDBSCAN, Genie, SingleLinkage
    from ostov._linkage import linkage
else:

    def __getattr__(name: str) -> object:
        if name == "dask":
            return import_module("ostov.dask")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'ostov' has no attribute {name!r}")
        globals()[name] = getattr(import_module(_MODULE_OF[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
