"""Wires the parts together and advances time."""

from .dispatcher import Dispatcher
from .errors import OperationError, TimetableError
from .events import EventBus, EventLog
from .interlocking import Interlocking
from .layout import TrackLayout
from .planning import JourneyPlanner
from .platforms import PlatformAllocator
from .points import PointsController
from .punctuality import PunctualityMonitor
from .signals import SignalPanel
from .timetable import Timetable
from .track import TrackMonitor
from .trains import Train, TrainDriver


class RailwaySimulation:
    def __init__(
        self,
        layout: TrackLayout,
        timetable: Timetable,
        minimum_dwell_ticks: int = 1,
        approach_locking_ticks: int = 3,
    ) -> None:
        if minimum_dwell_ticks < 1 or approach_locking_ticks < 1:
            raise OperationError("durations must be at least one tick")
        self._check_every_call_has_a_platform(layout, timetable)
        self.event_bus = EventBus()
        self.event_log = EventLog(self.event_bus)
        self.track = TrackMonitor(layout, self.event_bus)
        self.points = PointsController(layout, self.event_bus)
        self.interlocking = Interlocking(
            layout, self.event_bus, self.track, self.points, approach_locking_ticks
        )
        self.signals = SignalPanel(layout, self.event_bus, self.interlocking)
        self.planner = JourneyPlanner(layout, self.event_bus, self.track)
        self.platforms = PlatformAllocator(layout, self.event_bus)
        self.punctuality = PunctualityMonitor(timetable, self.event_bus)
        driver = TrainDriver(
            layout, self.event_bus, self.track, self.interlocking, minimum_dwell_ticks
        )
        self._dispatcher = Dispatcher(
            self.track, self.interlocking, self.planner, self.platforms, self.punctuality, driver
        )
        services_in_turn_order = sorted(
            timetable.services.values(), key=lambda service: (-service.priority, service.name)
        )
        self._trains = {service.name: Train(service) for service in services_in_turn_order}

    @property
    def current_tick(self) -> int:
        return self.event_bus.current_tick

    def advance(self, tick_count: int = 1) -> None:
        for _ in range(tick_count):
            self.event_bus.current_tick += 1
            self.points.advance_moving_points()
            self.interlocking.release_timed_out_routes()
            for train in self._trains.values():
                if self.current_tick > train.held_until_tick:
                    self._dispatcher.give_train_its_turn(train, self.current_tick)

    def run_until_finished(self, last_tick: int = 200) -> int:
        while any(train.status != "finished" for train in self._trains.values()):
            if self.current_tick >= last_tick:
                raise OperationError(f"trains are unfinished at tick {self.current_tick}")
            self.advance()
        return self.current_tick

    def hold_train(self, train_name: str, tick_count: int) -> None:
        """Make a train miss its next turns."""
        train = self._train_named(train_name)
        if tick_count < 1:
            raise OperationError("a hold lasts at least one tick")
        train.held_until_tick = max(train.held_until_tick, self.current_tick + tick_count)
        self.event_bus.publish("train_held", train_name, str(tick_count))

    def status_of_train(self, train_name: str) -> str:
        return self._train_named(train_name).status

    def position_of_train(self, train_name: str) -> tuple[list[str], int]:
        """The sections under a train from tail to head, and the metres left in the last."""
        train = self._train_named(train_name)
        return list(train.occupied_section_names), train.metres_to_section_end

    def _train_named(self, train_name: str) -> Train:
        if train_name not in self._trains:
            raise OperationError(f"unknown train: {train_name}")
        return self._trains[train_name]

    @staticmethod
    def _check_every_call_has_a_platform(layout: TrackLayout, timetable: Timetable) -> None:
        for service in timetable.services.values():
            for call in service.calls:
                platforms = layout.platforms_of_station(call.station)
                if all(each.length_in_metres < service.length_in_metres for each in platforms):
                    raise TimetableError(f"no platform at {call.station} fits {service.name}")
