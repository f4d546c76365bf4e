import pytest
from gatekeep import AllOf, AnyOf, Between, Facts, InvalidName, Not, OneOf, Same

YES = OneOf(fact="user.n", values=[0])
NO = OneOf(fact="user.n", values=[1])
UNKNOWN = OneOf(fact="user.absent", values=[1])


def outcome(condition, **context):
    return condition.test(Facts(user={"n": 0}, resource={"n": 5}, context=context))


def test_one_of():
    condition = OneOf(fact="context.net", values=["lan", "vpn"])
    assert [outcome(condition, net="vpn"), outcome(condition, net="wan"), outcome(condition)] == [
        True,
        False,
        None,
    ]


def test_one_of_copies_its_values():
    values = [5]
    condition = OneOf(fact="resource.n", values=values)
    values.clear()
    assert outcome(condition) is True


def test_between_is_inclusive():
    condition = Between(fact="context.hour", low=9, high=17)
    assert [outcome(condition, hour=h) for h in (8, 9, 17, 18)] == [False, True, True, False]


def test_between_with_open_ends():
    assert [outcome(Between(fact="context.x", low=0), x=x) for x in (-1, 0, 99)] == [
        False,
        True,
        True,
    ]
    assert [outcome(Between(fact="context.x", high=0), x=x) for x in (-9, 0, 1)] == [
        True,
        True,
        False,
    ]


def test_between_needs_a_number():
    condition = Between(fact="context.x", low=1)
    assert [outcome(condition, x="2"), outcome(condition)] == [None, None]


def test_same():
    condition = Same(left="context.a", right="context.b")
    assert [outcome(condition, a=0, b=0), outcome(condition, a=0, b=1)] == [True, False]
    assert [outcome(condition, a=1), outcome(condition, b=1), outcome(condition)] == [None] * 3


def test_not_keeps_unknown():
    assert [outcome(Not(c)) for c in (YES, NO, UNKNOWN)] == [False, True, None]


def test_all_of():
    cases = [(), (YES, YES), (YES, UNKNOWN), (UNKNOWN, NO)]
    assert [outcome(AllOf(*case)) for case in cases] == [True, True, None, False]


def test_any_of():
    cases = [(), (NO, NO), (NO, UNKNOWN), (UNKNOWN, YES)]
    assert [outcome(AnyOf(*case)) for case in cases] == [False, False, None, True]


def test_bad_facts():
    with pytest.raises(InvalidName):
        OneOf(fact="group.x", values=[])
    with pytest.raises(InvalidName):
        Between(fact="user.")
    with pytest.raises(InvalidName):
        Same(left="user", right="user.x")
    with pytest.raises(InvalidName):
        Same(left="user.x", right="x")


def test_allow_needs_a_true_condition(give, why):
    give(condition=OneOf(fact="context.net", values=["lan"]))
    assert [why(net="lan"), why(net="wan"), why()] == ["granted", "no-grant", "no-grant"]


def test_denial_applies_when_unknown(give, why):
    give()
    give(deny=True, condition=OneOf(fact="context.net", values=["wan"]))
    assert [why(net="lan"), why(net="wan"), why()] == ["granted", "denied", "denied"]


def test_user_attributes_change(gate, give, why):
    give(condition=Between(fact="user.level", low=2))
    gate.update_user(name="dev", attributes={"level": 2})
    gate.update_user(name="dev", attributes={"desk": "north"})
    assert why() == "granted"
    gate.update_user(name="dev", attributes={"level": None})
    assert why() == "no-grant"


def test_attributes_are_copied(gate, give, why):
    attributes = {"unit": "tax"}
    gate.add_user(name="new", attributes=attributes)
    gate.add_resource(path="/tax", attributes=attributes)
    attributes.clear()
    give("new", "/", condition=Same(left="user.unit", right="resource.unit"))
    assert why("new", "/tax") == "granted"


def test_nearest_resource_attribute_wins(gate, give):
    give("dev", "/", condition=Between(fact="resource.secrecy", high=1))
    gate.update_resource(path="/docs", attributes={"secrecy": 0})
    gate.update_resource(path="/docs/plans/q1", attributes={"secrecy": 3})
    assert gate.reachable(user="dev", action="doc:read") == ["/docs", "/docs/plans"]


def test_removed_attribute_is_inherited_again(gate, give, why):
    give(condition=OneOf(fact="resource.state", values=["open"]))
    gate.update_resource(path="/", attributes={"state": "open"})
    gate.update_resource(path="/docs", attributes={"state": "shut"})
    gate.update_resource(path="/docs", attributes={"colour": "red"})
    assert why("dev", "/docs/plans") == "no-grant"
    gate.update_resource(path="/docs", attributes={"state": None})
    assert why("dev", "/docs/plans") == "granted"


def test_attributes_do_not_spread_to_siblings(gate, give, why):
    gate.add_resource(path="/pub", attributes={"public": 1})
    give("dev", "/", condition=OneOf(fact="resource.public", values=[1]))
    assert [why("dev", "/pub"), why("dev", "/wiki")] == ["granted", "no-grant"]


def test_attributes_do_not_spread_upwards(gate, give, why):
    gate.update_resource(path="/docs/plans", attributes={"draft": "yes"})
    give("ops", condition=OneOf(fact="resource.draft", values=["yes"]))
    assert [why("ops", "/docs/plans"), why("ops", "/docs")] == ["granted", "no-grant"]


def test_checks_do_not_preserve_removed_attributes(gate, give, why):
    give("temp", "/wiki", condition=OneOf(fact="resource.open", values=[1]))
    gate.update_resource(path="/wiki", attributes={"open": 1})
    assert why("temp", "/wiki") == "granted"
    gate.update_resource(path="/wiki", attributes={"open": None})
    assert why("temp", "/wiki") == "no-grant"


def test_attributes_pass_through_seals(gate, give, why):
    gate.update_resource(path="/", attributes={"zone": "eu"})
    gate.seal(path="/docs")
    give(condition=OneOf(fact="resource.zone", values=["eu"]))
    assert why() == "granted"
