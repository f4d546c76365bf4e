import json
import math

import pytest

from bugyard import Curriculum
from bugyard.blocking import shared_api
from bugyard_shared.errors import BadInputError, UnavailableError
from bugyard_shared.generated import LISTED, Address
from tests.gateway.servers import service
from tests.toolkit.training.learner import THEMES, Ladders, mixed_groups, uniform


@pytest.fixture(scope="module")
def service_url(portal):
    with portal.wrap_async_context_manager(service(Ladders())) as url:
        yield url


def trained(curriculum, steps):
    """Level 3 alone gives unequal rewards."""
    drawn = []
    for _ in range(steps):
        for row in curriculum.draw(8):
            curriculum.learn(row, [1, 0] if row["level"] == 3 else [row["level"] < 3] * 2)
            drawn.append(row["problem_id"])
    return drawn


def test_a_growing_learner_gets_half_as_many_mixed_groups_again(url):
    curriculum = Curriculum(url=url)
    followed = mixed_groups(curriculum.draw, curriculum.learn, seed=0)
    assert followed >= 1.5 * mixed_groups(uniform(0), lambda *_: None, seed=0)


def test_it_is_seeded_and_goes_on_from_a_checkpoint_as_if_unbroken(url):
    whole, first, second = (Curriculum("climb", url=url) for _ in range(3))
    start = trained(first, 5)
    second.load_state_dict(json.loads(json.dumps(first.state_dict())))
    assert start + trained(second, 5) == trained(whole, 10)
    assert trained(Curriculum("climb", seed=1, url=url), 1) != start[:8]
    shares = whole.shares()
    assert shares["climb/3"] > 0.7 and min(shares.values()) > 0


def test_an_outage_teaches_nothing_and_uses_no_row_up(yard):
    curriculum, twin = (Curriculum("climb", url=url) for url in [yard.start()] * 2)
    [row] = curriculum.draw(1)
    for rewards in ([None] * 4, [1, None, math.nan], [], [1, None, 1, math.nan]):
        curriculum.learn(row, rewards)
    twin.learn(twin.draw(1)[0], [1, 1])
    assert curriculum.state_dict() == twin.state_dict()
    yard.stop()
    with pytest.MonkeyPatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(shared_api(yard.url), "patience_s", 0)
        curriculum.draw(4)
    yard.start()
    assert curriculum.draw(4) == twin.draw(4)


def test_generated_problems_are_new_unless_they_are_listed(url):
    for row in Curriculum("climb", level=2, url=url).draw(20):
        address = Address.of(row["prompt"][0]["content"])
        assert address.number >= LISTED
        assert (address.level, address.theme(THEMES)) == (2, row["source"])
    ids = {"climb/train-1-77777", "crawl/test-8-5"}
    assert {row["problem_id"] for row in Curriculum(problem_ids=ids, url=url).draw(20)} == ids


def test_weights_multiply_a_tasks_chances(url):
    shares = Curriculum(weights={"climb": 3, "crawl": 1}, level=1, url=url).shares()
    assert shares == {"climb/1": 0.75, "crawl/1": 0.25}


def test_what_is_not_its_own_is_refused(url):
    curriculum = Curriculum("climb", url=url)
    with pytest.raises(BadInputError, match="no rung"):
        curriculum.learn({"task_id": "crawl", "level": 1}, [0, 1])
    with pytest.raises(BadInputError, match="not a curriculum's state"):
        curriculum.load_state_dict({"version": 2})
