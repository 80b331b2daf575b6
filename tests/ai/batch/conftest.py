import gymnasium
import pytest
from filelock import FileLock


@pytest.fixture(autouse=True)
def kernel(request):
    """Compiling the kernel takes a minute or more, so the tests that need it are all slow."""
    if request.node.get_closest_marker("slow"):
        request.getfixturevalue("compiled_once")


@pytest.fixture(scope="session")
def compiled_once(tmp_path_factory):
    """One worker compiles the kernel, and any other waits to find it on the disk."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "kernel.lock"):
        gymnasium.make_vec("tetris_ecs.envs:TetrisECSBatch-v0").reset()
        gymnasium.make_vec("TetrisECSPlacementBatch-v0", tucks=True, observe="features").reset()
        gymnasium.make_vec("TetrisECSVersusBatch-v0", 2, flat=True).reset()
