"""From each released campaign format to the next. A module is named after the format that it reads."""
