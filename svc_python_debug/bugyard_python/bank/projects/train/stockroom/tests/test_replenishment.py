import unittest
from datetime import date, timedelta

from stockroom import (
    CapacityError,
    Item,
    Kind,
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


class TopUpTest(Site):
    def test_face_must_be_a_pick_bin(self):
        with self.assertRaises(ValueError):
            self.w.replenishment.set_face(self.w.bins["C-1-1"], self.tea, 1, 5)

    def test_levels_are_validated(self):
        with self.assertRaises(ValueError):
            self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 5, 5)
        with self.assertRaises(ValueError):
            self.w.replenishment.set_rule(self.tea, -1, 5)

    def test_top_up_at_the_minimum(self):
        self.stock("L1", 3)
        self.stock("L2", 50, "C-1-1")
        self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 3, 10)
        self.assertEqual(self.w.replenishment.top_up(), [("L2", "C-1-1", "A-1-1", 7)])
        self.assertEqual(
            self.entries()[2:], [("top-up", "C-1-1", "L2", -7), ("top-up", "A-1-1", "L2", 7)]
        )

    def test_no_top_up_above_the_minimum(self):
        self.stock("L1", 4)
        self.stock("L2", 50, "C-1-1")
        self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 3, 10)
        self.assertEqual(self.w.replenishment.top_up(), [])

    def test_top_up_rotates_bulk_lots(self):
        self.stock("L1", 9, "C-2-1")
        self.stock("L2", 2, "C-1-1", expires=day(9))
        self.stock("L0", 9, "A-2-1")
        self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 0, 5)
        self.assertEqual(
            self.w.replenishment.top_up(),
            [("L2", "C-1-1", "A-1-1", 2), ("L1", "C-2-1", "A-1-1", 3)],
        )

    def test_reserved_stock_does_not_fill_a_face(self):
        self.stock("L1", 8)
        self.stock("L2", 50, "C-1-1")
        self.reserved("O1", 6)
        self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 3, 10)
        self.assertEqual(self.w.replenishment.top_up(), [("L2", "C-1-1", "A-1-1", 8)])

    def test_top_up_leaves_reserved_bulk(self):
        self.stock("L1", 8, "C-1-1")
        self.reserved("O1", 6)
        self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 3, 10)
        self.assertEqual(self.w.replenishment.top_up(), [("L1", "C-1-1", "A-1-1", 2)])

    def test_top_up_stops_at_capacity(self):
        self.stock("L1", 50, "C-1-1")
        self.w.replenishment.set_face(self.w.bins.add("B-1-1", capacity=450), self.tea, 0, 10)
        self.assertEqual(self.w.replenishment.top_up(), [("L1", "C-1-1", "B-1-1", 4)])

    def test_faces_are_served_in_the_order_set(self):
        self.stock("L1", 7, "C-1-1")
        self.w.replenishment.set_face(self.w.bins["A-2-1"], self.tea, 0, 1)
        self.w.replenishment.set_face(self.w.bins["A-1-1"], self.tea, 0, 5)
        self.w.replenishment.set_face(self.w.bins["A-2-1"], self.tea, 0, 4)
        self.assertEqual(
            self.w.replenishment.top_up(),
            [("L1", "C-1-1", "A-2-1", 4), ("L1", "C-1-1", "A-1-1", 3)],
        )


class PurchaseTest(Site):
    def test_rule_defaults(self):
        self.stock("L1", 5)
        self.w.replenishment.set_rule(self.tea, 5, 20)
        (purchase,) = self.w.replenishment.reorder()
        self.assertEqual(
            (purchase.number, purchase.item, purchase.quantity, purchase.unit, purchase.expected),
            ("P1", self.tea, 15, "each", day(7)),
        )

    def test_purchase_rounds_up_to_units(self):
        self.stock("L1", 11)
        self.w.replenishment.set_rule(self.tea, 2, 5, "box", lead_days=3)
        (purchase,) = self.w.replenishment.reorder()
        self.assertEqual((purchase.quantity, purchase.awaited, purchase.expected), (4, 24, day(3)))

    def test_no_purchase_above_the_minimum(self):
        self.stock("L1", 13)
        self.w.replenishment.set_rule(self.tea, 2, 5, "box")
        self.assertEqual(self.w.replenishment.reorder(), [])

    def test_open_purchase_prevents_another(self):
        self.w.replenishment.set_rule(self.jam, 1, 4, "tray")
        self.w.replenishment.set_rule(self.tea, 0, 9)
        raised = self.w.replenishment.reorder()
        self.assertEqual([purchase.number for purchase in raised], ["P1", "P2"])
        self.assertEqual(
            (
                self.w.replenishment.reorder(),
                self.w.replenishment.purchases,
                self.w.replenishment.on_order(self.jam),
            ),
            ([], raised, 40),
        )

    def test_backlog_lowers_the_position(self):
        self.stock("L1", 4)
        self.reserved("O1", 7)
        self.order("O2", 2)
        self.order("O3", 50).cancel()
        self.order("O4", 9, "JAM")
        self.assertEqual(
            (self.w.replenishment.backlog(self.tea), self.w.replenishment.position(self.tea)),
            (5, -5),
        )

    def test_backlog_includes_orders_being_picked(self):
        self.stock("L1", 4)
        self.reserved("O1", 7)
        self.w.waves.plan()
        self.assertEqual(self.w.replenishment.backlog(self.tea), 3)

    def test_purchase_covers_an_order_being_picked(self):
        self.stock("J1", 5, sku="JAM")
        self.reserved("O1", 30, "JAM")
        self.w.waves.plan()
        self.w.replenishment.set_rule(self.jam, 0, 10)
        self.assertEqual([purchase.quantity for purchase in self.w.replenishment.reorder()], [35])

    def test_wave_does_not_move_the_position(self):
        self.stock("L1", 2)
        self.stock("J1", 1, sku="JAM")
        self.order("O1", 2).add("JAM", 9)
        self.w.reservations.reserve_all()
        self.w.waves.plan()
        self.assertEqual(self.w.replenishment.position(self.jam), -8)

    def test_deliveries_add_up(self):
        self.w.replenishment.set_rule(self.tea, 0, 5, "box")
        (purchase,) = self.w.replenishment.reorder()
        self.w.receive("L1", "TEA", 2, "box", purchase=purchase)
        self.stock("L2", 5, purchase=purchase)
        self.assertEqual((purchase.delivered, purchase.awaited), (17, 13))

    def test_delivery_keeps_the_position(self):
        self.w.replenishment.set_rule(self.jam, 1, 6, "tray")
        (purchase,) = self.w.replenishment.reorder()
        self.w.receive("J1", "JAM", 4, "tray", purchase=purchase)
        self.assertEqual(self.w.replenishment.position(self.jam), 60)

    def test_delivery_must_match(self):
        self.w.replenishment.set_rule(self.tea, 0, 5)
        (purchase,) = self.w.replenishment.reorder()
        with self.assertRaises(StateError):
            self.stock("L1", 6, purchase=purchase)
        with self.assertRaises(StateError):
            self.stock("L1", 1, sku="JAM", purchase=purchase)
        self.stock("L1", 5, purchase=purchase)
        self.assertEqual(purchase.awaited, 0)

    def test_excess_in_boxes_is_refused(self):
        self.w.replenishment.set_rule(self.tea, 0, 10)
        (purchase,) = self.w.replenishment.reorder()
        with self.assertRaises(StateError):
            self.w.receive("L1", "TEA", 2, "box", purchase=purchase)

    def test_refused_delivery_is_not_booked(self):
        self.w.replenishment.set_rule(self.jam, 0, 300)
        (purchase,) = self.w.replenishment.reorder()
        with self.assertRaises(CapacityError):
            self.stock("J1", 300, sku="JAM", purchase=purchase)
        self.assertEqual(purchase.delivered, 0)

    def test_closed_purchase_is_replaced(self):
        self.w.replenishment.set_rule(self.tea, 0, 5)
        self.w.replenishment.reorder()[0].close()
        self.assertEqual(self.w.replenishment.on_order(self.tea), 0)
        self.assertEqual([purchase.number for purchase in self.w.replenishment.reorder()], ["P2"])

    def test_overdue_boundary(self):
        self.w.replenishment.set_rule(self.tea, 0, 5)
        raised = self.w.replenishment.reorder()
        self.w.advance(7)
        self.assertEqual(self.w.replenishment.overdue, [])
        self.w.advance()
        self.assertEqual(self.w.replenishment.overdue, raised)

    def test_delivered_purchase_is_not_overdue(self):
        self.w.replenishment.set_rule(self.tea, 0, 3, "box")
        self.w.receive("L1", "TEA", 3, "box", purchase=self.w.replenishment.reorder()[0])
        self.w.advance(10)
        self.assertEqual(self.w.replenishment.overdue, [])

    def test_loose_delivery_against_trays(self):
        self.w.replenishment.set_rule(self.jam, 0, 3, "tray")
        (purchase,) = self.w.replenishment.reorder()
        self.stock("J1", 2, sku="JAM", purchase=purchase)
        self.assertEqual(self.w.replenishment.on_order(self.jam), 28)

    def test_boxes_delivered_against_eaches(self):
        self.w.replenishment.set_rule(self.tea, 0, 40)
        (purchase,) = self.w.replenishment.reorder()
        self.w.receive("L1", "TEA", 5, "box", purchase=purchase)
        self.assertEqual((purchase.delivered, purchase.awaited), (30, 10))
