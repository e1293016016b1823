import os
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def as_a_user(monkeypatch, tmp_path):
    """An empty folder, and the installed commands on the PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.delenv("RUST_LOG", raising=False)
