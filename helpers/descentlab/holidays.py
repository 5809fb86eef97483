"""The calendar that goes with the course's American series."""

import numpy as np
from numpy.typing import NDArray


def us_holidays(first_year: int, last_year: int) -> NDArray[np.datetime64]:
    """The six days on which most American workplaces close, for each year, in order."""

    def counted(month: str, weekday: str, after_first: int) -> np.datetime64:
        return np.busday_offset(np.datetime64(month), after_first, "forward", weekday)

    days = []
    for year in range(first_year, last_year + 1):
        days += [
            np.datetime64(f"{year}-01-01"),
            counted(f"{year}-06", "Mon", -1),  # Memorial Day, the last Monday of May
            np.datetime64(f"{year}-07-04"),
            counted(f"{year}-09", "Mon", 0),  # Labor Day
            counted(f"{year}-11", "Thu", 3),  # Thanksgiving
            np.datetime64(f"{year}-12-25"),
        ]
    return np.array(days, "datetime64[D]")
