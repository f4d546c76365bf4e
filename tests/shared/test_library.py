import os

from bugyard_shared.sandbox.library import anonymous_file


def test_a_python_built_without_memfd_create_still_gets_a_file_in_memory(monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    with open(anonymous_file(), "w+b") as file:
        assert os.readlink(f"/proc/self/fd/{file.fileno()}").startswith("/memfd:bugyard")
        assert not os.get_inheritable(file.fileno())
