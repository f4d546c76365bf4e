import pytest
from gatekeep import Gatekeeper


class Clock:
    now = 1000

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def make(clock):
    """Build an engine with some users, groups, resources and roles, and no grants."""

    def build(**settings):
        gate = Gatekeeper(clock=clock, **settings)
        for name in ("dev", "ops", "temp"):
            gate.add_user(name=name)
        for name in ("team", "staff", "all"):
            gate.add_group(name=name)
        for path in ("/docs", "/docs/plans", "/docs/plans/q1", "/docs2", "/wiki"):
            gate.add_resource(path=path)
        gate.define_role(name="reader", permissions=["doc:read"])
        gate.define_role(name="editor", permissions=["doc:write"], includes=["reader"])
        return gate

    return build


@pytest.fixture
def gate(make):
    return make()


@pytest.fixture
def give(gate):
    def grant(principal="dev", resource="/docs", role="reader", **options):
        return gate.grant(principal=principal, role=role, resource=resource, **options)

    return grant


@pytest.fixture
def check(gate):
    def decide(user="dev", resource="/docs", action="doc:read", **context):
        return gate.check(user=user, action=action, resource=resource, context=context)

    return decide


@pytest.fixture
def why(check):
    return lambda *request, **context: check(*request, **context).reason


@pytest.fixture
def nest(gate):
    """Put each principal into the next."""

    def join(member, *groups):
        for group in groups:
            gate.join(member=member, group=group)
            member = group

    return join
