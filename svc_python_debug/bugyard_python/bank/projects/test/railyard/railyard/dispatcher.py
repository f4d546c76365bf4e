"""Brings trains on, gives them platforms and asks for their routes."""

from contextlib import suppress
from itertools import islice

from .errors import RouteRefusedError
from .interlocking import SET, Interlocking
from .planning import JourneyPlanner
from .platforms import PlatformAllocator
from .punctuality import PunctualityMonitor
from .track import TrackMonitor
from .trains import Train, TrainDriver

ROUTES_REQUESTED_AHEAD = 2


class Dispatcher:
    def __init__(
        self,
        track: TrackMonitor,
        interlocking: Interlocking,
        planner: JourneyPlanner,
        platforms: PlatformAllocator,
        punctuality: PunctualityMonitor,
        driver: TrainDriver,
    ) -> None:
        self._track = track
        self._interlocking = interlocking
        self._planner = planner
        self._platforms = platforms
        self._punctuality = punctuality
        self._driver = driver

    def give_train_its_turn(self, train: Train, tick: int) -> None:
        if train.status == "scheduled":
            self._bring_on_if_due(train, tick)
        elif train.status == "running":
            self._request_routes_and_drive(train)
        elif train.status == "at_platform" and tick >= train.dwell_end_tick:
            if train.current_call == train.service.calls[-1]:
                self._driver.withdraw_from_service(train)
            elif self._is_time_to_depart(train, tick) and self._ensure_journey_is_planned(train):
                self._request_routes_and_drive(train)

    def _bring_on_if_due(self, train: Train, tick: int) -> None:
        call = train.current_call
        if tick >= call.arrival_tick:
            platform_name = self._platforms.reserve_platform(train.service, call, self._is_vacant)
            if platform_name is not None:
                self._driver.place_at_platform(train, platform_name)

    def _is_vacant(self, section_name: str) -> bool:
        return (
            self._track.occupant_of(section_name) is None
            and self._interlocking.route_locking_section(section_name) is None
            and not self._track.is_closed(section_name)
        )

    def _is_time_to_depart(self, train: Train, tick: int) -> bool:
        call = train.current_call
        must_wait = self._punctuality.must_wait_for_connection(train.service.name, call, tick)
        return tick >= call.departure_tick and not must_wait

    def _ensure_journey_is_planned(self, train: Train) -> bool:
        def chain_to(platform_name: str) -> tuple[str, ...]:
            return self._planner.find_route_chain(train.head_section_name, platform_name) or ()

        if not train.planned_route_names:
            next_call = train.service.calls[train.completed_call_count + 1]
            platform_name = self._platforms.reserve_platform(
                train.service, next_call, lambda candidate_name: bool(chain_to(candidate_name))
            )
            if platform_name is None:
                return False
            train.planned_route_names.extend(chain_to(platform_name))
        return True

    def _request_routes_and_drive(self, train: Train) -> None:
        for route_name in islice(train.planned_route_names, ROUTES_REQUESTED_AHEAD):
            with suppress(RouteRefusedError):
                self._interlocking.request_route(route_name)
            if self._interlocking.state_of_route(route_name) != SET:
                break
        self._driver.drive_for_one_tick(train)
