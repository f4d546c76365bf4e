from datetime import date, timedelta

import pytest
from claimdesk import (
    Authorization,
    Benefit,
    Claim,
    ClaimDesk,
    ClaimLine,
    Coverage,
    Member,
    OtherInsurance,
    Period,
    Plan,
)


class Office(ClaimDesk):
    """A desk with one plan, families f (a, b, c) and g (z), and the network provider 'doc'.

    Days are written 'MM-DD' in 2024, or in full.
    """

    def __init__(self):
        super().__init__()
        self.count = 0
        self.admin.add_plan(self.plan())
        self.admin.add_contract("doc", self.period("2020-01-01"))
        for code, category, price in [
            ("VISIT", "office", 10_000),
            ("LAB", "general", 5_000),
            ("SURG", "general", 2_000_000),
            ("MRI", "imaging", 40_000),
            ("CT", "imaging", 30_000),
            ("CHIRO", "spine", 3_000),
            ("PT", "therapy", 4_000),
            ("SPA", "leisure", 9_000),
        ]:
            self.admin.set_fee(code, category, price)
        for member, family in ("af", "bf", "cf", "zg"):
            self.join(member, family)

    def day(self, text):
        return date.fromisoformat(text if len(text) > 5 else f"2024-{text}")

    def period(self, *ends):
        return Period(*map(self.day, ends))

    def plan(self, **changes):
        terms = {
            "plan_id": "base",
            "deductible": 50_000,
            "family_deductible": 80_000,
            "out_of_pocket_max": 200_000,
            "family_out_of_pocket_max": 300_000,
            "benefits": {
                "office": Benefit(copay=2_500, coinsurance=0, deductible_applies=False),
                "general": Benefit(),
                "imaging": Benefit(deductible_applies=False, needs_authorization=True),
                "spine": Benefit(deductible_applies=False, unit_limit=4),
                "therapy": Benefit(
                    deductible_applies=False, needs_authorization=True, unit_limit=5
                ),
            },
        }
        return Plan(**terms | changes)

    def join(self, member, family="h", days=("2023-01-01",), born=None, **terms):
        """Add and enroll a member, in a plan of their own if terms are given."""
        if terms:
            self.admin.add_plan(self.plan(plan_id=member, **terms))
        self.admin.add_member(Member(member, family))
        plan_id = member if terms else "base"
        self.admin.enroll(Coverage(member, plan_id, self.period(*days), born and self.day(born)))

    def grant(self, name, code, units, days=("01-01",), member="a"):
        self.admin.authorize(Authorization(name, member, code, self.period(*days), units))

    def other(self, member="a", days=("2020-01-01",), born=None):
        policy = OtherInsurance(member, self.period(*days), born and self.day(born))
        self.admin.add_other_insurance(policy)

    def line(self, code, billed, on="03-01", **more):
        return ClaimLine(code, self.day(on), billed, **more)

    def claim(self, *lines, member="a", provider="doc", delay=0, name=None):
        """Make a claim, named c1, c2 and so on."""
        self.count += 1
        received = max(line.service_date for line in lines) + timedelta(delay)
        return Claim(name or f"c{self.count}", member, provider, received, lines)

    def send(self, *lines, **header):
        return self.claims.submit(self.claim(*lines, **header))

    def bill(self, code, billed, on="03-01", units=1, other_paid=None, **header):
        """Submit a claim of one line and return the result of that line."""
        line = self.line(code, billed, on, units=units, other_paid=other_paid)
        return self.send(line, **header).lines[0]

    def standing(self, member="a", on="03-01"):
        return self.reports.balances(member, self.day(on))


@pytest.fixture
def desk():
    return Office()
