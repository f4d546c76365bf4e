"""A railway interlocking and timetable simulator."""

from .errors import LayoutError, OperationError, RailyardError, RouteRefusedError, TimetableError
from .events import Event, EventBus
from .layout import TrackLayout
from .simulation import RailwaySimulation
from .timetable import StationCall, Timetable

__all__ = [
    "Event",
    "EventBus",
    "LayoutError",
    "OperationError",
    "RailwaySimulation",
    "RailyardError",
    "RouteRefusedError",
    "StationCall",
    "Timetable",
    "TimetableError",
    "TrackLayout",
]
