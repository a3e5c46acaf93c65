"""The exact tree of data that is spread over a Dask cluster.

Both functions run on the active `Client`, or on Dask's local scheduler with none, and return the
same `Tree` as one machine would.
"""

try:
    from ostov.dask._edges import spanning_forest
    from ostov.dask._tree import spanning_tree
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"ostov.dask needs {error.name}: install the extra, with pip install 'ostov[dask]'",
        name=error.name,
    ) from error

__all__ = ["spanning_forest", "spanning_tree"]
