"""The example bundles are in each test's folder, as if the user had installed them."""

import shutil

import pytest

from tests.support import ROOT


@pytest.fixture(autouse=True)
def installed(home):
    for manifest in ROOT.glob("examples/*/bundle.toml"):
        shutil.copytree(manifest.parent, home / "bundles" / manifest.parent.name)
