"""Calendars, business days, recurrence and durations."""
