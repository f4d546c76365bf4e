"""Statistics, grouping, time series, pivots and rankings."""
