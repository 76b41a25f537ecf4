"""What everything stands on: records, refusals, limits, progress and spelling."""
