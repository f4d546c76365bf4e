import unittest
from datetime import date, timedelta

from stockroom import (
    Item,
    Kind,
    NotFoundError,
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


class OrderTest(Site):
    def test_order_defaults(self):
        placed = self.w.open_order("O1")
        self.assertEqual(
            (placed.due, placed.priority, placed.min_life, placed.partial), (day(2), 0, 0, True)
        )
        self.assertEqual(
            (placed.status, placed.reserved_until, placed.shipped_on), ("open", None, None)
        )

    def test_lines_merge_and_keep_their_price(self):
        placed = self.order("O1", 2)
        self.tea.price = 999
        line = placed.add("TEA", 2, "box")
        self.assertEqual(
            (line.ordered, line.outstanding, line.price, len(placed.lines)), (14, 14, 250, 1)
        )

    def test_bad_quantity_leaves_no_line(self):
        placed = self.w.open_order("O1")
        with self.assertRaises(ValueError):
            placed.add("TEA", 0)
        with self.assertRaisesRegex(NotFoundError, "unknown line TEA"):
            placed.lines["TEA"]

    def test_cancel_frees_stock(self):
        self.stock("L1", 10)
        placed = self.reserved("O1", 4)
        placed.cancel()
        self.assertEqual(
            (placed.status, placed.reserved_until, self.w.available("TEA")), ("cancelled", None, 10)
        )

    def test_cancelled_order_is_closed(self):
        placed = self.order("O1", 4)
        placed.cancel()
        with self.assertRaisesRegex(StateError, "order O1 is cancelled"):
            placed.add("TEA", 1)
        with self.assertRaises(StateError):
            self.w.reservations.reserve(placed)
        with self.assertRaises(StateError):
            placed.cancel()

    def test_release_frees_every_line(self):
        self.stock("L1", 2)
        self.stock("L2", 3)
        self.stock("J1", 4, sku="JAM")
        placed = self.order("O1", 5)
        placed.add("JAM", 1)
        self.assertEqual(self.w.reservations.reserve(placed), 6)
        placed.release()
        self.assertEqual(
            (placed.status, self.w.available("TEA"), self.w.available("JAM")), ("open", 5, 4)
        )

    def test_queue_order(self):
        self.order("O4", 1)
        self.order("O3", 1, due_in=1)
        self.order("O2", 1, due_in=9, priority=1)
        self.order("O1", 1)
        self.order("O5", 1).cancel()
        self.assertEqual(
            [each.number for each in self.w.reservations.queue], ["O2", "O3", "O4", "O1"]
        )


class ReserveTest(Site):
    def test_reserve_in_full(self):
        self.stock("L1", 10)
        placed = self.order("O1", 4)
        self.assertEqual(self.w.reservations.reserve(placed), 4)
        self.assertEqual((placed.status, placed.reserved_until), ("reserved", day(3)))
        self.assertEqual((self.w.on_hand("TEA"), self.w.available("TEA")), (10, 6))

    def test_reserve_in_part(self):
        self.stock("L1", 3)
        placed = self.reserved("O1", 5)
        self.assertEqual((placed.status, placed.lines["TEA"].outstanding), ("short", 2))

    def test_earliest_expiry_first(self):
        self.stock("L1", 3)
        self.stock("L2", 3, expires=day(9))
        self.stock("L3", 3, "C-1-1", expires=day(8))
        self.assertEqual(
            self.reserved("O1", 5).lines["TEA"].sources, {("C-1-1", "L3"): 3, ("A-1-1", "L2"): 2}
        )

    def test_oldest_receipt_then_code(self):
        self.stock("L9", 1)
        self.w.advance()
        self.stock("L3", 1)
        self.stock("L2", 1, "A-2-1")
        self.assertEqual(
            self.reserved("O1", 2).lines["TEA"].sources, {("A-1-1", "L9"): 1, ("A-2-1", "L2"): 1}
        )

    def test_pick_bins_before_bulk(self):
        self.w.bins.add("D-1-1")
        self.w.move(self.stock("L1", 9, "C-1-1"), "C-1-1", "D-1-1", 3)
        self.assertEqual(
            self.reserved("O1", 4).lines["TEA"].sources, {("D-1-1", "L1"): 3, ("C-1-1", "L1"): 1}
        )

    def test_minimum_life_boundary(self):
        self.stock("L1", 3, expires=day(4))
        self.stock("L2", 3, expires=day(5))
        self.assertEqual(
            self.reserved("O1", 5, min_life=5).lines["TEA"].sources, {("A-1-1", "L2"): 3}
        )

    def test_complete_order_reports_the_shortage(self):
        self.stock("L1", 3)
        placed = self.order("O1", 5, partial=False)
        with self.assertRaises(ShortageError) as caught:
            self.w.reservations.reserve(placed)
        self.assertEqual((caught.exception.missing, self.w.available("TEA")), (2, 3))

    def test_complete_order_reserves_no_early_line(self):
        self.stock("L1", 8)
        placed = self.order("O1", 5, partial=False)
        placed.add("JAM", 2)
        with self.assertRaisesRegex(ShortageError, "JAM: short by 2"):
            self.w.reservations.reserve(placed)
        self.assertEqual((placed.status, self.w.available("TEA")), ("open", 8))

    def test_skipped_order_leaves_stock_to_the_next(self):
        self.stock("J1", 4, sku="JAM")
        self.order("O1", 4, "JAM", partial=False).add("TEA", 1)
        self.order("O2", 3, "JAM")
        self.assertEqual(self.w.reservations.reserve_all(), {"O2": 3})

    def test_complete_order_succeeds_on_retry(self):
        self.stock("L1", 2)
        placed = self.order("O1", 2, partial=False)
        placed.add("JAM", 7)
        self.assertEqual(self.w.reservations.reserve_all(), {})
        self.stock("J1", 7, sku="JAM")
        self.assertEqual(self.w.reservations.reserve_all(), {"O1": 9})

    def test_reserve_all_follows_the_queue(self):
        self.stock("L1", 5)
        self.order("O1", 4)
        self.order("O2", 3, priority=2)
        self.order("O3", 1)
        self.assertEqual(self.w.reservations.reserve_all(), {"O2": 3, "O1": 2})

    def test_second_reservation_adds_to_the_first(self):
        self.stock("L1", 10)
        placed = self.reserved("O1", 4)
        placed.add("TEA", 3)
        self.w.advance(2)
        self.assertEqual(self.w.reservations.reserve(placed), 3)
        self.assertEqual(
            (placed.lines["TEA"].sources, placed.reserved_until), ({("A-1-1", "L1"): 7}, day(5))
        )

    def test_fruitless_reservation_keeps_the_deadline(self):
        self.stock("L1", 3)
        placed = self.reserved("O1", 4)
        self.w.advance(2)
        self.assertEqual((self.w.reservations.reserve(placed), placed.reserved_until), (0, day(3)))

    def test_empty_shelf_sets_no_deadline(self):
        self.assertIsNone(self.reserved("O1", 4).reserved_until)

    def test_hold_days_can_be_chosen(self):
        site = Warehouse(day(0), hold_days=10)
        site.bins.add("A-1-1")
        site.add_item(self.tea)
        site.receive("L1", "TEA", 1)
        site.open_order("O1").add("TEA", 1)
        site.reservations.reserve_all()
        self.assertEqual(site.orders["O1"].reserved_until, day(10))


class SweepTest(Site):
    def test_reservation_lapses_after_its_last_day(self):
        self.stock("L1", 10)
        placed = self.reserved("O1", 4)
        self.assertEqual(self.w.advance(3), [])
        self.assertEqual(self.w.advance(), ["O1"])
        self.assertEqual(
            (placed.status, placed.reserved_until, self.w.available("TEA")), ("open", None, 10)
        )

    def test_daily_runs_do_not_prolong_reservations(self):
        self.stock("J1", 6, sku="JAM")
        self.reserved("O1", 6, "JAM")
        self.w.advance(2)
        self.w.reservations.reserve_all()
        self.assertEqual(self.w.advance(2), ["O1"])

    def test_sweep_drops_only_the_expired_lot(self):
        self.stock("L1", 2, expires=day(0))
        self.stock("L2", 5)
        placed = self.reserved("O1", 4)
        self.assertEqual(self.w.advance(), ["O1"])
        self.assertEqual(placed.lines["TEA"].sources, {("A-1-1", "L2"): 2})

    def test_sweep_respects_minimum_life(self):
        self.stock("L1", 5, expires=day(6))
        self.reserved("O1", 2, min_life=5)
        self.reserved("O2", 2)
        self.assertEqual(self.w.advance(), [])
        self.assertEqual(self.w.advance(), ["O1"])

    def test_ageing_stock_is_freed_for_others(self):
        self.stock("J1", 8, sku="JAM")
        self.reserved("O1", 8, "JAM", min_life=20)
        self.w.advance()
        self.assertEqual(self.w.available("JAM"), 8)

    def test_sweep_drops_held_lots_in_queue_order(self):
        lot = self.stock("L1", 5)
        self.reserved("O1", 2)
        self.reserved("O2", 2, priority=1)
        lot.hold("audit")
        self.assertEqual(self.w.reservations.sweep(), ["O2", "O1"])
        self.assertEqual(self.w.reservations.sweep(), [])


class RecallTest(Site):
    def test_recall_names_the_customers(self):
        lot = self.stock("L1", 5)
        self.stock("L2", 9)
        self.order("O1", 3)
        self.order("O2", 4)
        self.order("O3", 1)
        self.fulfil()
        self.assertEqual(self.w.recall(lot), {"O1": 3, "O2": 2})
        self.assertEqual(self.w.available("TEA"), 6)

    def test_recall_frees_reservations(self):
        lot = self.stock("L1", 5)
        placed = self.reserved("O1", 3)
        self.assertEqual(self.w.recall(lot), {})
        self.assertEqual((placed.status, lot.holds), ("open", {"recall"}))

    def test_recall_adds_up_bins(self):
        lot = self.w.receive("J1", "JAM", 230)
        self.order("O1", 210, "JAM")
        self.fulfil()
        self.assertEqual(self.w.recall(lot), {"O1": 210})
