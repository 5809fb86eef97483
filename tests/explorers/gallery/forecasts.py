import functools

from descentlab.data import riders
from descentlab.explorers.week_ahead import week_ahead
from descentlab.holidays import us_holidays
from descentlab_reference.your_own_channel import error_range, fit, roll_forward

HOLIDAYS = us_holidays(2012, 2016)


@functools.cache
def forecasters():
    history = riders().since("2012-01-01").until("2014-12-31")
    return {
        "same day last week": lambda past, day: past[-7],
        "with holidays": fit(history.dates, history.counts, HOLIDAYS, 7, [20], 20),
    }


GALLERY = {
    "week_ahead": lambda: week_ahead(
        riders().since("2014-01-01").until("2015-12-31"),
        forecasters(),
        HOLIDAYS,
        roll_forward,
        error_range,
    ),
}
