"""Character sheets out: as CSV, as JSON and on paper."""
