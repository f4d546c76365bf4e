# mypy: disable-error-code="import-not-found, misc"
"""A curriculum inside TRL's GRPOTrainer. It needs the `train` extra."""

import os
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any

from accelerate.utils import gather_object
from datasets import Dataset
from transformers import TrainerCallback

from bugyard.training.curriculum import Curriculum
from bugyard.training.problems import Row
from bugyard_shared.errors import BadInputError

Rewards = Callable[..., list[float | None]]

_PLACES = 100_000
_PLACE, _SAVED_AS = "curriculum_place", "bugyard.Curriculum"
_RUNG = ("task_id", "level", "difficulty")


class Feed(TrainerCallback):
    """Fills a data set's rows as the trainer reads them, and learns from their rewards.

    Every process learns from every group, so that they all draw the same rows.
    """

    def __init__(self, curriculum: Curriculum, reward: Rewards) -> None:
        self.__name__ = getattr(reward, "__name__", "bugyard")
        self._curriculum = curriculum
        self._reward = reward
        self._batch: dict[int, Row] = {}
        self._process = os.getpid()

    def dataset(self) -> Dataset:
        places = Dataset.from_dict({_PLACE: list(range(_PLACES))})
        places.set_transform(self._fill)
        return places

    def _fill(self, batch: Mapping[str, Sequence[int]]) -> dict[str, list[Any]]:
        if os.getpid() != self._process:
            raise BadInputError("A loader's worker cannot learn. Set dataloader_num_workers=0.")
        places = sorted(set(batch[_PLACE]))
        if places != list(self._batch):  # TRL reads a batch again for each of its steps.
            self._batch = dict(zip(places, self._curriculum.rows_at(places), strict=True))
        rows = [{**deepcopy(self._batch[place]), _PLACE: place} for place in batch[_PLACE]]
        return {name: [row[name] for row in rows] for name in rows[0]}

    def __call__(self, **columns: Any) -> list[float | None]:
        """The reward function. The rows of an `eval_dataset` have no place, and teach nothing."""
        rewards = self._reward(**columns)
        if _PLACE in columns:
            own = zip(*(columns[name] for name in (_PLACE, *_RUNG)), rewards, strict=True)
            groups: dict[tuple[Any, ...], list[float | None]] = {}
            for *key, reward in gather_object(list(own)):
                groups.setdefault(tuple(key), []).append(reward)
            for (_, *rung), group in groups.items():
                self._curriculum.learn(dict(zip(_RUNG, rung, strict=True)), group)
        return rewards

    def on_train_begin(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if saved := state.stateful_callbacks.get(_SAVED_AS):
            self._curriculum.load_state_dict(saved)

    def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        """A checkpoint's `trainer_state.json` holds this."""
        state.stateful_callbacks[_SAVED_AS] = self._curriculum.state_dict()
