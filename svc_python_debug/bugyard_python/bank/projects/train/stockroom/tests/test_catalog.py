import unittest
from datetime import date, timedelta

from stockroom import (
    Item,
    Kind,
    NotFoundError,
    StateError,
    StockroomError,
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


class UnitTest(Site):
    def test_item_defaults(self):
        item = Item("PIN", 1)
        self.assertEqual(
            (item.sku, item.weight, item.price, item.shelf_life, item.chilled),
            ("PIN", 1, 0, None, False),
        )

    def test_weight_must_be_positive(self):
        with self.assertRaises(ValueError):
            Item("AIR", 0)

    def test_units_nest(self):
        self.tea.define_unit("case", 4, "box")
        self.assertEqual(self.tea.size_of("case"), 24)
        self.assertEqual(self.tea.to_each(3, "case"), 72)

    def test_units_belong_to_one_item(self):
        with self.assertRaisesRegex(NotFoundError, "unknown unit box"):
            self.jam.to_each(1, "box")

    def test_duplicate_unit_keeps_its_size(self):
        with self.assertRaises(ValueError):
            self.tea.define_unit("box", 8)
        self.assertEqual(self.tea.size_of("box"), 6)

    def test_empty_unit_is_refused(self):
        with self.assertRaises(ValueError):
            self.tea.define_unit("bag", 0)

    def test_units_for_rounds_up(self):
        self.assertEqual([self.tea.units_for(n, "box") for n in (0, 1, 6, 7)], [0, 1, 1, 2])

    def test_breakdown_is_greedy(self):
        self.tea.define_unit("case", 4, "box")
        self.assertEqual(self.tea.breakdown(61), [(2, "case"), (2, "box"), (1, "each")])
        self.assertEqual(self.tea.breakdown(24), [(1, "case")])

    def test_breakdown_prefers_first_of_equal_units(self):
        self.jam.define_unit("crate", 10)
        self.jam.define_unit("pair", 2)
        self.assertEqual(self.jam.breakdown(24), [(2, "tray"), (2, "pair")])


class RegisterTest(Site):
    def test_items_keep_their_order(self):
        self.assertEqual([item.sku for item in self.w.items], ["TEA", "JAM"])
        self.assertEqual(
            (len(self.w.items), "TEA" in self.w.items, "OIL" in self.w.items), (2, True, False)
        )

    def test_unknown_names(self):
        with self.assertRaisesRegex(NotFoundError, "unknown item OIL"):
            self.w.on_hand("OIL")
        with self.assertRaisesRegex(NotFoundError, "unknown lot L9"):
            self.w.lots["L9"]
        with self.assertRaisesRegex(NotFoundError, "unknown order O9"):
            self.w.orders["O9"]
        with self.assertRaisesRegex(StockroomError, "unknown bin Z-1-1"):
            self.w.bins["Z-1-1"]

    def test_calendar_moves_forward_only(self):
        self.w.advance()
        self.assertEqual(self.w.today, day(1))
        with self.assertRaises(ValueError):
            self.w.advance(0)


class LotTest(Site):
    def test_lot_fields(self):
        self.w.advance(2)
        lot = self.stock("L1", 5, cost=70)
        self.assertEqual(
            (lot.code, lot.item, lot.received, lot.expires, lot.cost),
            ("L1", self.tea, day(2), None, 70),
        )
        self.assertEqual(self.w.lots["L1"], lot)

    def test_shelf_life_sets_expiry(self):
        self.w.advance(3)
        lot = self.stock("L1", 5, sku="JAM")
        self.assertEqual((lot.expires, lot.cost), (day(23), 0))

    def test_stated_expiry_wins(self):
        self.assertEqual(self.stock("L1", 5, sku="JAM", expires=day(0)).expires, day(0))

    def test_lot_is_good_on_its_last_day(self):
        self.stock("L1", 5, expires=day(4))
        self.w.advance(4)
        self.assertEqual(self.w.available("TEA"), 5)
        self.w.advance()
        self.assertEqual((self.w.available("TEA"), self.w.on_hand("TEA")), (0, 5))

    def test_every_hold_must_be_lifted(self):
        lot = self.stock("L1", 5)
        lot.hold("audit")
        lot.hold("damp")
        lot.lift("audit")
        self.assertEqual((lot.holds, self.w.available("TEA")), ({"damp"}, 0))
        lot.lift("damp")
        self.assertEqual(self.w.available("TEA"), 5)

    def test_lifting_an_absent_hold(self):
        lot = self.stock("L1", 5)
        with self.assertRaises(StateError):
            lot.lift("audit")

    def test_hold_affects_one_lot(self):
        lot = self.stock("L1", 5)
        self.stock("L2", 7)
        lot.hold("audit")
        self.assertEqual(self.w.available("TEA"), 7)

    def test_later_delivery_is_not_held(self):
        self.stock("L1", 2, sku="JAM").hold("mould")
        self.assertEqual(self.stock("L2", 3, sku="JAM").holds, set())


class BinTest(Site):
    def test_bin_defaults(self):
        place = self.w.bins.add("B-12-3")
        self.assertEqual(
            (place.kind, place.capacity, place.chilled, place.load), (Kind.PICK, 100_000, False, 0)
        )

    def test_bad_bins(self):
        with self.assertRaises(ValueError):
            self.w.bins.add("b-1-1")
        with self.assertRaises(ValueError):
            self.w.bins.add("B-1-12")
        with self.assertRaises(ValueError):
            self.w.bins.add("A-1-1")
        with self.assertRaises(ValueError):
            self.w.bins.add("B-1-1", capacity=0)

    def test_load_and_contents(self):
        self.stock("L2", 3)
        self.stock("L1", 2, sku="JAM")
        self.assertEqual(self.w.bins["A-1-1"].load, 1300)
        self.assertEqual(list(self.w.bins["A-1-1"].contents.items()), [("L1", 2), ("L2", 3)])

    def test_room_rounds_down(self):
        place = self.w.bins.add("B-1-1", capacity=1900)
        self.stock("L1", 2, "B-1-1")
        self.assertEqual((place.room_for(self.jam), place.room_for(self.tea)), (3, 17))

    def test_temperature_must_match(self):
        ice = Item("ICE", 1000, chilled=True)
        cold = self.w.bins.add("F-1-1", chilled=True)
        self.assertEqual(
            (cold.room_for(ice), cold.room_for(self.tea), self.w.bins["A-1-1"].room_for(ice)),
            (100, 0, 0),
        )

    def test_overfull_bin_has_no_room(self):
        place = self.w.bins.add("B-1-1", capacity=500)
        self.w.count(self.stock("L1", 5, "B-1-1"), "B-1-1", 8)
        self.assertEqual(place.room_for(self.tea), 0)

    def test_route_is_serpentine(self):
        self.w.bins.add("Q-3-1")
        self.assertEqual(
            [place.code for place in self.w.bins.route],
            ["A-1-1", "A-2-1", "C-2-1", "C-1-1", "Q-1-1", "Q-3-1"],
        )

    def test_bays_are_numbers_and_levels_rise(self):
        self.w.bins.add("C-10-2")
        self.w.bins.add("C-10-1")
        self.w.bins.add("A-1-0")
        self.assertEqual(
            [place.code for place in self.w.bins.route][:6],
            ["A-1-0", "A-1-1", "A-2-1", "C-10-1", "C-10-2", "C-2-1"],
        )

    def test_new_aisle_turns_later_ones_round(self):
        self.assertEqual(self.w.bins.stop(self.w.bins["C-2-1"]), 3)
        self.w.bins.add("B-1-1")
        self.assertEqual(self.w.bins.stop(self.w.bins["C-2-1"]), 5)

    def test_new_bin_shifts_stops(self):
        self.assertEqual(self.w.bins.stop(self.w.bins["A-1-1"]), 1)
        self.w.bins.add("A-1-0")
        self.assertEqual(self.w.bins.stop(self.w.bins["A-1-1"]), 2)
