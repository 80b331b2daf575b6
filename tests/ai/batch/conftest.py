import gymnasium
import pytest
from filelock import FileLock


@pytest.fixture(scope="session", autouse=True)
def compiled_once(tmp_path_factory):
    """One worker compiles the kernel, and any other waits to find it on the disk."""
    with FileLock(tmp_path_factory.getbasetemp().parent / "kernel.lock"):
        gymnasium.make_vec("tetris_ecs.envs:TetrisECSBatch-v0").reset()
        gymnasium.make_vec("TetrisECSPlacementBatch-v0", tucks=True, observe="features").reset()
