import pytest
from quorumkv import Cluster, Config


class Rig:
    """Five nodes and two clients. For the key "k", the homes are a, b, c and the spares d, e."""

    def __init__(self, size=5, seed=0, **settings):
        names = [f"n{index}" for index in range(1, size + 1)]
        self.cluster = Cluster(names, Config(**settings), seed)
        self.net = self.cluster.network
        self.nodes = [self.cluster.node(name) for name in self.cluster.ring.walk("k")]
        for letter, node in zip("abcde", self.nodes, strict=False):
            setattr(self, letter, node)
        self.ann = self.cluster.client("ann")
        self.bob = self.cluster.client("bob")

    def pick(self, letters):
        return [getattr(self, letter) for letter in letters]

    def names(self, letters):
        return [node.name for node in self.pick(letters)]

    def crash(self, letters):
        for node in self.pick(letters):
            node.crash()

    def restart(self, letters):
        for node in self.pick(letters):
            node.restart()

    def cut(self, source, targets):
        for target in self.names(targets):
            self.net.cut(getattr(self, source).name, target)

    def shape(self, source, target, conditions):
        self.net.shape(getattr(self, source).name, getattr(self, target).name, conditions)

    def held(self, letters="abc", key="k"):
        return [[version.value for version in node.versions(key)] for node in self.pick(letters)]

    def hinted(self, letter):
        letters = {node.name: each for each, node in zip("abcde", self.nodes, strict=False)}
        return [(letters[hint.home], hint.version.value) for hint in getattr(self, letter).hints()]

    def run_to(self, tick):
        self.net.run(tick - self.net.now)

    def blank(self, letters):
        """Let running operations end, then empty these nodes."""
        self.net.run(25)
        for node in self.pick(letters):
            node.crash(wipe=True)
            node.restart()


@pytest.fixture
def make():
    return Rig


@pytest.fixture
def rig():
    return Rig()
