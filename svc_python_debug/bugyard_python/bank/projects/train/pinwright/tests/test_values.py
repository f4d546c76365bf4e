import pytest
from pinwright import Keep, Site, make_plan, resolve


def test_resolver_values_are_frozen(shelf):
    catalog = shelf("a 1.0")
    got = resolve(catalog, ["a"])
    for value, name in [
        (catalog.releases("a")[0], "size"),
        (got, "attempts"),
        (got.lock, "pins"),
        (got.lock.pins[0], "size"),
        (Keep(got.lock), "free"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_install_values_are_frozen(shelf, installer):
    plan = make_plan([], resolve(shelf("a 1.0"), ["a"]).lock.pins)
    receipt = Site(installer).apply(plan)
    for value, name in [(plan, "steps"), (plan.steps[0], "after"), (receipt, "retries")]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)
