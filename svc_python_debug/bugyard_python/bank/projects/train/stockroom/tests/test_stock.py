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

    def entries(self):
        return [(entry.reason, entry.bin, entry.lot, entry.change) for entry in self.w.journal]


class ReceiptTest(Site):
    def test_receipt_converts_units(self):
        lot = self.w.receive("L1", "TEA", 3, "box")
        self.assertEqual(self.w.locate(lot), {"C-2-1": 18})
        self.assertEqual((self.w.on_hand("TEA"), self.w.on_hand("JAM")), (18, 0))

    def test_receipt_overflows_from_bulk_to_pick(self):
        lot = self.w.receive("L1", "JAM", 450)
        self.assertEqual(
            self.entries(),
            [
                ("receipt", "C-2-1", "L1", 200),
                ("receipt", "C-1-1", "L1", 200),
                ("receipt", "A-1-1", "L1", 50),
            ],
        )
        self.assertEqual(list(self.w.locate(lot)), ["A-1-1", "C-2-1", "C-1-1"])

    def test_put_away_joins_the_same_item(self):
        self.stock("L1", 1, "C-1-1")
        self.stock("J1", 1, "C-2-1", "JAM")
        self.assertEqual(self.w.locate(self.w.receive("L2", "TEA", 4)), {"C-1-1": 4})

    def test_emptied_bin_is_not_preferred(self):
        self.w.count(self.stock("L1", 3, "C-1-1"), "C-1-1", 0)
        self.assertEqual(self.w.locate(self.w.receive("L2", "TEA", 4)), {"C-2-1": 4})

    def test_bin_vacated_by_a_move_is_not_preferred(self):
        self.w.move(self.stock("L1", 8, "C-1-1", "JAM"), "C-1-1", "A-1-1", 8)
        self.assertEqual(self.w.locate(self.w.receive("L2", "JAM", 9)), {"C-2-1": 9})

    def test_receipt_without_room_changes_nothing(self):
        with self.assertRaisesRegex(CapacityError, "no room for 1 of JAM"):
            self.w.receive("L1", "JAM", 801)
        self.assertEqual((len(self.w.lots), self.w.journal), (0, []))

    def test_named_bin_must_take_everything(self):
        with self.assertRaisesRegex(CapacityError, "no room for 1 of JAM"):
            self.stock("L1", 201, sku="JAM")
        self.assertEqual(self.w.locate(self.stock("L1", 200, sku="JAM")), {"A-1-1": 200})

    def test_expired_delivery_is_refused(self):
        with self.assertRaises(ValueError):
            self.stock("L1", 1, expires=day(-1))

    def test_duplicate_lot_adds_no_stock(self):
        self.stock("L1", 4)
        with self.assertRaises(ValueError):
            self.stock("L1", 5)
        self.assertEqual(self.w.on_hand("TEA"), 4)

    def test_quarantined_stock_is_not_available(self):
        self.stock("L1", 4, "Q-1-1")
        self.stock("L2", 3)
        self.assertEqual((self.w.on_hand("TEA"), self.w.available("TEA")), (7, 3))

    def test_journal_is_a_dated_copy(self):
        self.w.advance(5)
        self.stock("L1", 4)
        self.w.journal.clear()
        self.assertEqual([entry.day for entry in self.w.journal], [day(5)])


class MoveTest(Site):
    def test_move_in_boxes(self):
        lot = self.stock("L1", 20)
        self.w.move(lot, "A-1-1", "A-2-1", 2, "box")
        self.assertEqual(
            self.entries()[1:], [("move", "A-1-1", "L1", -12), ("move", "A-2-1", "L1", 12)]
        )
        self.assertEqual(self.w.on_hand("TEA"), 20)

    def test_move_leaves_reserved_stock(self):
        lot = self.stock("L1", 10)
        self.reserved("O1", 4)
        with self.assertRaisesRegex(ShortageError, "TEA: short by 1"):
            self.w.move(lot, "A-1-1", "A-2-1", 7)
        self.w.move(lot, "A-1-1", "A-2-1", 6)
        self.assertEqual(self.w.locate(lot), {"A-1-1": 4, "A-2-1": 6})

    def test_move_needs_room(self):
        self.w.bins.add("B-1-1", capacity=300)
        lot = self.stock("L1", 10)
        with self.assertRaisesRegex(CapacityError, "no room for 2 of TEA"):
            self.w.move(lot, "A-1-1", "B-1-1", 5)
        self.assertEqual(self.w.locate(lot), {"A-1-1": 10})

    def test_move_needs_two_bins(self):
        lot = self.stock("L1", 10)
        with self.assertRaises(ValueError):
            self.w.move(lot, "A-1-1", "A-1-1", 1)


class CountTest(Site):
    def test_count_up(self):
        self.assertEqual(self.w.count(self.stock("L1", 10), "A-1-1", 13), 3)
        self.assertEqual(
            (self.entries()[-1], self.w.on_hand("TEA")), (("count", "A-1-1", "L1", 3), 13)
        )

    def test_matching_count_is_not_journalled(self):
        self.assertEqual(self.w.count(self.stock("L1", 10), "A-1-1", 10), 0)
        self.assertEqual(len(self.w.journal), 1)

    def test_negative_count(self):
        lot = self.stock("L1", 10)
        with self.assertRaises(ValueError):
            self.w.count(lot, "A-1-1", -1)

    def test_count_takes_from_the_lowest_priority(self):
        lot = self.stock("L1", 10)
        low = self.reserved("O1", 4)
        high = self.reserved("O2", 5, priority=1)
        self.assertEqual(self.w.count(lot, "A-1-1", 7), -3)
        self.assertEqual((low.lines["TEA"].reserved, high.lines["TEA"].reserved), (2, 5))

    def test_count_takes_from_the_newest_of_equals(self):
        lot = self.stock("L1", 9)
        orders = [self.reserved(number, 3) for number in ("O1", "O2", "O3")]
        self.w.count(lot, "A-1-1", 4)
        self.assertEqual(
            [each.lines["TEA"].sources for each in orders],
            [{("A-1-1", "L1"): 3}, {("A-1-1", "L1"): 1}, {}],
        )

    def test_count_of_one_unit_keeps_the_oldest_order(self):
        lot = self.stock("L1", 2, sku="JAM")
        first = self.reserved("O1", 1, "JAM")
        second = self.reserved("O2", 1, "JAM")
        self.w.count(lot, "A-1-1", 1)
        self.assertEqual((first.status, second.status), ("reserved", "open"))

    def test_count_above_reservations_keeps_them(self):
        lot = self.stock("L1", 10)
        self.stock("J1", 2, sku="JAM")
        self.reserved("O0", 2, "JAM")
        placed = self.reserved("O1", 4)
        self.w.count(lot, "A-1-1", 6)
        self.assertEqual((placed.lines["TEA"].reserved, self.w.available("TEA")), (4, 2))

    def test_count_cannot_undercut_a_wave(self):
        lot = self.stock("L1", 10)
        self.reserved("O1", 4)
        self.w.waves.plan()
        later = self.reserved("O2", 3)
        with self.assertRaises(StateError):
            self.w.count(lot, "A-1-1", 3)
        self.assertEqual(later.status, "reserved")
        self.assertEqual(self.w.count(lot, "A-1-1", 4), -6)
        self.assertEqual(later.status, "open")


class ReportTest(Site):
    def test_scrap_returns_the_cost(self):
        self.stock("L1", 4, expires=day(1), cost=30)
        self.stock("L2", 5, "Q-1-1", expires=day(1), cost=7)
        self.stock("L3", 6, expires=day(2), cost=1000)
        self.w.advance(2)
        self.assertEqual(self.w.scrap_expired(), 155)
        self.assertEqual(
            self.entries()[3:], [("scrap", "A-1-1", "L1", -4), ("scrap", "Q-1-1", "L2", -5)]
        )

    def test_scrap_spares_a_wave(self):
        self.stock("L1", 9, expires=day(0), cost=10)
        self.reserved("O1", 2)
        self.w.waves.plan()
        self.w.advance()
        self.assertEqual((self.w.scrap_expired(), self.w.on_hand("TEA")), (70, 2))

    def test_scrap_spares_held_lots(self):
        self.stock("L1", 9, cost=10).hold("audit")
        self.assertEqual((self.w.scrap_expired(), self.w.on_hand("TEA")), (0, 9))

    def test_valuation_counts_held_and_reserved_stock(self):
        self.stock("L1", 4, cost=30).hold("audit")
        self.stock("L2", 5, cost=7)
        self.reserved("O1", 2)
        self.assertEqual(self.w.valuation(), 155)

    def test_valuation_omits_quarantined_and_expired_stock(self):
        self.stock("L1", 4, "Q-1-1", cost=30)
        self.stock("L2", 5, cost=7, expires=day(0))
        self.stock("L3", 2, cost=11, expires=day(1))
        self.w.advance()
        self.assertEqual(self.w.valuation(), 22)

    def test_expiring_window(self):
        self.stock("L1", 1, expires=day(5))
        self.stock("L2", 1, expires=day(1))
        self.stock("L3", 1, expires=day(6))
        self.stock("L4", 1, expires=day(0))
        self.stock("L5", 1)
        self.w.advance()
        self.assertEqual(self.w.expiring(5), ["L2", "L1"])

    def test_expiring_omits_empty_lots(self):
        self.w.count(self.stock("L1", 1, sku="JAM"), "A-1-1", 0)
        self.stock("L2", 1, sku="JAM")
        self.assertEqual(self.w.expiring(30), ["L2"])
