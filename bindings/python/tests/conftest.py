import os
import signal
import sysconfig

import pytest


@pytest.fixture(autouse=True)
def as_a_user(monkeypatch, tmp_path):
    """An empty folder, and the installed commands on the PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    monkeypatch.delenv("RUST_LOG", raising=False)


@pytest.fixture(autouse=True)
def ctrl_c_is_heard():
    """A shell starts a background job with Ctrl-C ignored, and a test of it would wait for ever."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
