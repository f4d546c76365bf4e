import pytest
from pantry.stock import Stock


def amounts(stock, food):
    return [batch.amount for batch in stock.good(food, 0)]


def test_batches_add_up(stock):
    assert stock.available("milk", 1) == 1300


def test_food_is_good_on_its_last_day(stock):
    assert stock.available("eggs", 12) == 4


def test_the_last_day_of_one_batch(stock):
    assert stock.available("milk", 3) == 1300


def test_expired_food_does_not_count(stock):
    assert stock.available("milk", 4) == 1000


def test_the_oldest_is_used_first(stock):
    stock.use("milk", 100, 1)
    assert amounts(stock, "milk") == [200, 1000]


def test_an_emptied_batch_is_gone(stock):
    stock.use("milk", 450, 2)
    assert amounts(stock, "milk") == [850]


def test_all_can_be_used(stock):
    stock.use("eggs", 4, 1)
    assert amounts(stock, "eggs") == []


def test_too_much_is_refused(stock):
    with pytest.raises(LookupError):
        stock.use("eggs", 5, 1)


def test_expired_food_cannot_be_used(stock):
    with pytest.raises(LookupError):
        stock.use("milk", 1100, 5)


def test_a_saved_stock_comes_back(stock, tmp_path):
    stock.save(tmp_path / "stock.json")
    (other := Stock()).load(tmp_path / "stock.json")
    assert other.batches == stock.batches
