import pytest


@pytest.fixture(scope="module")
def cluster():
    """Two worker processes on loopback. One that is killed is replaced.

    It ends with its module, since its threads would disturb tests that count allocations.
    """
    import dask
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "memory_limit": None}
    with (
        # Otherwise a worker is given up if it happens to be down again 15 seconds after a death.
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1h"}),
        LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **options) as cluster,
    ):
        yield cluster


@pytest.fixture
def client(cluster):
    from distributed import Client

    with Client(cluster) as client:
        client.wait_for_workers(2, timeout=60)
        yield client
