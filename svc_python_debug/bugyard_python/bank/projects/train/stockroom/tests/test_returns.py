import unittest
from datetime import date, timedelta

from stockroom import (
    CapacityError,
    Item,
    Kind,
    ShortageError,
    StateError,
    Warehouse,
)


def day(number):
    return date(2030, 1, 1) + timedelta(days=number)


class Site(unittest.TestCase):
    def setUp(self):
        self.w = Warehouse(day(0))
        self.w.bins.add("A-1-1")
        self.w.bins.add("A-2-1")
        self.w.bins.add("C-1-1", Kind.BULK)
        self.w.bins.add("C-2-1", Kind.BULK)
        self.w.bins.add("Q-1-1", Kind.QUARANTINE)
        self.tea = self.w.add_item(Item("TEA", 100, price=250))
        self.tea.define_unit("box", 6)
        self.jam = self.w.add_item(Item("JAM", 500, price=310, shelf_life=20))
        self.jam.define_unit("tray", 10)

    def stock(self, code, quantity, into="A-1-1", sku="TEA", **details):
        return self.w.receive(code, sku, quantity, into=into, **details)

    def order(self, number, quantity, sku="TEA", **terms):
        order = self.w.open_order(number, **terms)
        order.add(sku, quantity)
        return order

    def reserved(self, number, quantity, sku="TEA", **terms):
        order = self.order(number, quantity, sku, **terms)
        self.w.reservations.reserve(order)
        return order

    def fulfil(self):
        self.w.reservations.reserve_all()
        wave = self.w.waves.plan()
        for task in wave.tasks:
            wave.confirm(task)
        return wave.ship()

    def sold(self, quantity, sku="TEA", **details):
        lot = self.stock("L1", quantity, sku=sku, **details)
        order = self.order("O1", quantity, sku)
        self.fulfil()
        return order, lot

    def entries(self):
        return [(entry.reason, entry.bin, entry.lot, entry.change) for entry in self.w.journal]


class AuthoriseTest(Site):
    def test_return_fields(self):
        placed, lot = self.sold(20)
        claim = self.w.returns.authorise(placed, lot, 2, "box")
        self.assertEqual(
            (claim.number, claim.quantity, claim.state, claim.refund, claim.late),
            ("R1", 12, "open", 0, False),
        )
        self.assertEqual(
            (self.w.returns.returnable(placed, lot), self.w.returns.history), (8, [claim])
        )

    def test_nothing_shipped(self):
        lot = self.stock("L1", 5)
        placed = self.reserved("O1", 5)
        with self.assertRaises(StateError):
            self.w.returns.authorise(placed, lot, 1)

    def test_return_window(self):
        placed, lot = self.sold(5)
        self.w.advance(30)
        self.assertEqual(self.w.returns.authorise(placed, lot, 1).late, True)
        self.w.advance()
        with self.assertRaises(StateError):
            self.w.returns.authorise(placed, lot, 1)

    def test_free_period(self):
        placed, lot = self.sold(5)
        self.w.advance(14)
        self.assertEqual(self.w.returns.authorise(placed, lot, 1).late, False)
        self.w.advance()
        self.assertEqual(self.w.returns.authorise(placed, lot, 1).late, True)

    def test_no_more_than_was_shipped(self):
        placed, lot = self.sold(5)
        self.w.returns.authorise(placed, lot, 3)
        with self.assertRaisesRegex(ShortageError, "TEA: short by 1"):
            self.w.returns.authorise(placed, lot, 3)
        self.assertEqual(self.w.returns.authorise(placed, lot, 2).number, "R2")

    def test_received_returns_still_count(self):
        placed, lot = self.sold(5)
        self.w.returns.receive(self.w.returns.authorise(placed, lot, 2))
        self.assertEqual(self.w.returns.returnable(placed, lot), 3)

    def test_void_gives_the_allowance_back(self):
        placed, lot = self.sold(5)
        claim = self.w.returns.authorise(placed, lot, 5)
        claim.void()
        self.assertEqual((claim.state, self.w.returns.returnable(placed, lot)), ("void", 5))
        with self.assertRaises(StateError):
            self.w.returns.receive(claim)

    def test_voided_return_can_be_authorised_again(self):
        placed, lot = self.sold(10, "JAM")
        self.w.returns.authorise(placed, lot, 1, "tray").void()
        self.assertEqual(self.w.returns.authorise(placed, lot, 9).quantity, 9)

    def test_only_live_returns_are_deducted(self):
        placed, lot = self.sold(8)
        self.w.returns.authorise(placed, lot, 1)
        self.w.returns.authorise(placed, lot, 4).void()
        self.assertEqual(self.w.returns.returnable(placed, lot), 7)

    def test_allowance_is_per_order_and_lot(self):
        first, second, unsold = self.stock("L1", 3), self.stock("L2", 9), self.stock("L3", 1)
        one, two = self.order("O1", 5), self.order("O2", 4)
        self.fulfil()
        self.w.returns.authorise(one, second, 1)
        self.assertEqual(
            [self.w.returns.returnable(one, lot) for lot in (first, second, unsold)], [3, 1, 0]
        )
        self.assertEqual(self.w.returns.returnable(two, second), 4)

    def test_allowance_adds_up_bins(self):
        lot = self.stock("L1", 9)
        self.w.move(lot, "A-1-1", "A-2-1", 4)
        placed = self.order("O1", 8)
        self.fulfil()
        self.assertEqual(self.w.returns.returnable(placed, lot), 8)


class ReceiveTest(Site):
    def test_good_stock_goes_to_a_pick_bin(self):
        placed, lot = self.sold(5)
        claim = self.w.returns.authorise(placed, lot, 3)
        self.assertEqual(self.w.returns.receive(claim), 750)
        self.assertEqual(
            (claim.state, claim.refund, self.entries()[-1]),
            ("received", 750, ("return", "A-1-1", "L1", 3)),
        )
        with self.assertRaises(StateError):
            claim.void()

    def test_damaged_stock_is_quarantined(self):
        placed, lot = self.sold(5)
        self.assertEqual(
            self.w.returns.receive(self.w.returns.authorise(placed, lot, 5), damaged=2), 1250
        )
        self.assertEqual(
            self.entries()[-2:], [("return", "A-1-1", "L1", 3), ("return", "Q-1-1", "L1", 2)]
        )

    def test_picked_out_bin_is_not_preferred(self):
        placed, lot = self.sold(6, into="A-2-1")
        self.w.returns.receive(self.w.returns.authorise(placed, lot, 1))
        self.assertEqual(self.w.locate(lot), {"A-1-1": 1})

    def test_return_overflows_to_bulk(self):
        placed, lot = self.sold(5, "JAM")
        self.stock("J2", 200, "A-1-1", "JAM")
        self.stock("J3", 198, "A-2-1", "JAM")
        self.w.returns.receive(self.w.returns.authorise(placed, lot, 5))
        self.assertEqual(self.w.locate(lot), {"A-2-1": 2, "C-2-1": 3})

    def test_damage_range(self):
        placed, lot = self.sold(5)
        claim = self.w.returns.authorise(placed, lot, 2)
        with self.assertRaises(ValueError):
            self.w.returns.receive(claim, 3)
        with self.assertRaises(ValueError):
            self.w.returns.receive(claim, -1)
        self.assertEqual(self.w.returns.receive(claim, 2), 500)

    def test_expired_return_is_quarantined(self):
        placed, lot = self.sold(5, expires=day(2))
        self.w.advance(3)
        self.w.returns.receive(self.w.returns.authorise(placed, lot, 4))
        self.assertEqual(self.w.locate(lot), {"Q-1-1": 4})

    def test_recalled_return_is_quarantined(self):
        placed, lot = self.sold(5)
        self.w.recall(lot)
        self.w.returns.receive(self.w.returns.authorise(placed, lot, 2))
        self.assertEqual(self.w.locate(lot), {"Q-1-1": 2})

    def test_chilled_return_is_quarantined(self):
        self.w.add_item(Item("ICE", 10, chilled=True))
        self.w.bins.add("F-1-1", chilled=True)
        self.w.bins.add("F-2-1", Kind.QUARANTINE, chilled=True)
        placed, lot = self.sold(5, "ICE", into="F-1-1")
        self.w.returns.receive(self.w.returns.authorise(placed, lot, 3))
        self.assertEqual(self.w.locate(lot), {"F-2-1": 3})

    def test_fee_rounds_halves_up(self):
        placed, lot = self.sold(5, "JAM")
        self.w.advance(15)
        self.assertEqual(self.w.returns.receive(self.w.returns.authorise(placed, lot, 1)), 263)

    def test_fee_rounds_down_below_a_half(self):
        self.tea.price = 83
        placed, lot = self.sold(5)
        self.w.advance(20)
        self.assertEqual(self.w.returns.receive(self.w.returns.authorise(placed, lot, 1)), 71)

    def test_no_fee_on_damaged_goods(self):
        placed, lot = self.sold(5)
        self.w.advance(16)
        self.assertEqual(
            self.w.returns.receive(self.w.returns.authorise(placed, lot, 5), damaged=1), 1100
        )

    def test_refund_uses_the_price_paid(self):
        placed, lot = self.sold(5)
        self.tea.price = 400
        self.assertEqual(self.w.returns.receive(self.w.returns.authorise(placed, lot, 2)), 500)

    def test_full_quarantine_stores_nothing(self):
        placed, lot = self.sold(5)
        self.stock("J1", 200, "Q-1-1", "JAM")
        claim = self.w.returns.authorise(placed, lot, 5)
        with self.assertRaises(CapacityError):
            self.w.returns.receive(claim, 1)
        self.assertEqual((claim.state, self.w.locate(lot)), ("open", {}))

    def test_return_retried_after_making_room(self):
        placed, lot = self.sold(8, "JAM")
        self.stock("J2", 199, "Q-1-1", "JAM")
        claim = self.w.returns.authorise(placed, lot, 8)
        with self.assertRaises(CapacityError):
            self.w.returns.receive(claim, 2)
        self.w.bins.add("Q-2-1", Kind.QUARANTINE)
        self.w.returns.receive(claim, 2)
        self.assertEqual(self.w.available("JAM"), 6)

    def test_refused_return_leaves_no_journal_entry(self):
        placed, lot = self.sold(30)
        self.stock("L2", 995, "Q-1-1")
        claim = self.w.returns.authorise(placed, lot, 3, "box")
        before = self.w.journal
        with self.assertRaisesRegex(CapacityError, "no room for 2 of TEA"):
            self.w.returns.receive(claim, 7)
        self.assertEqual(self.w.journal, before)
