# %% [markdown]
r"""
# 11 · Your own channel

**How many views will *you* get next week?**

Lesson 10 left us with a good network that is caught out by every holiday. It also looks only one day ahead, and it never says how sure it is.

In this last lesson you mend all three. You will put **function, loss and optimisation** together in one function, `fit`, and enter it in a contest against three baselines. Then you will point it at any daily counts you like. Allow about 75 minutes.
"""

# %%
from functools import partial

import numpy as np

from descentlab import data
from descentlab.explorers.week_ahead import week_ahead
from descentlab.forecasting.own_series import own_series
from descentlab.holidays import us_holidays
from descentlab.plots.own_channel import plot_next_week, plot_revealed
from descentlab.plots.series import plot_series
from descentlab.tables import Table
from descentlab_checks.lesson import Lesson
from descentlab_reference.batches_and_epochs import train
from descentlab_reference.deep_layers import he_start, network_gradient, predict_network
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.linear_model import mae_slope, make_windows, standardise
from descentlab_reference.relu import relu, relu_slope

lesson = Lesson("11_your_own_channel", globals())

# %% [markdown]
r"""
## Forecast, then reveal

You go first. It is the evening of Sunday 24 May 2015, and these are the last four weeks at Clark/Lake station.
"""

# %%
riders = data.riders().since("2007-01-01").until("2015-12-31")
plot_series(riders.since("2015-04-27").until("2015-05-24"))

# %% [markdown]
r"""
**How many thousand riders will there be tomorrow?** Put your forecast in the next cell before you run it.
"""

# %%
my_forecast = 20.0

revealed = riders.since("2015-05-25").counts[0]
print(f"There were {revealed:.1f} thousand. You missed by {abs(my_forecast - revealed):.1f}.")

# %% [markdown]
r"""
It was Memorial Day. Nothing in the picture could have told you so, but any calendar would have. We will come back to that.

First, notice the rule you played by: commit to a number, and only then see the answer. We can hold code to the same rule. From now on, a **forecaster** is a function `predict(past, day)`. It is given `past`, all the counts so far, and `day`, the next date, and it returns one number. Our two baselines fit that form.
"""


# %%
def same_as_yesterday(past, day):
    return past[-1]


def same_day_last_week(past, day):
    return past[-7]


# %% [markdown]
r"""
To test a forecaster, replay history. With counts of 10, 20, 35, 40 and 50, and the last two days held out:

| It is given `past` | and `day` | Then we reveal |
|---|---|---|
| 10, 20, 35 | the fourth date | 40 |
| 10, 20, 35, 40 | the fifth date | 50 |

### Exercise: `day_by_day`

`dates` and `counts` both have shape `(days,)`. For each of the last `held_out` days, call `predict` with all the counts before that day, and that day's date. Return the forecasts, oldest first, with shape `(held_out,)`. `held_out` is at least 1.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import day_by_day

# %%
labels_2015 = riders.counts[-365:]
baselines = {"Same as yesterday": same_as_yesterday, "Same day last week": same_day_last_week}
scores = {}
for name, forecaster in baselines.items():  # each name in turn, with its value
    scores[name] = mae(day_by_day(forecaster, riders.dates, riders.counts, 365), labels_2015)
Table(["Each day of 2015", "MAE, thousand riders"], scores.items())

# %% [markdown]
r"""
When something from the future slips into a forecast, we call it a **leak**. A leak raises no error. It makes your results look wonderful, right up to the day you need a real forecast.

### Question: `which_leaks`

On Thursday night you forecast Friday's views. Which of these features is a leak?

- **a.** Whether Friday is a public holiday.
- **b.** The views on the same Friday last year.
- **c.** The mean views of this week, Monday to Sunday.
- **d.** The mean views of the last seven days.
"""

# %% tags=["question"]
"which_leaks"

# %% [markdown]
r"""
## Tell it about the calendar

A feature need not be a past count. It can be anything known in advance, once it is turned into numbers.

We could number the weekdays 0 to 6. But a weight multiplies its feature, so Sunday would count six times as much as Tuesday. Instead we give each weekday its own column, holding 1 on that day and 0 on the others. This is a **one-hot** encoding. Three more columns mark holidays and the days on either side:

| Date | Mon | Tue | Wed | Thu | Fri | Sat | Sun | before | holiday | after |
|---|---|---|---|---|---|---|---|---|---|---|
| Sunday 24 May | 0 | 0 | 0 | 0 | 0 | 0 | **1** | **1** | 0 | 0 |
| Monday 25 May | **1** | 0 | 0 | 0 | 0 | 0 | 0 | 0 | **1** | 0 |
| Tuesday 26 May | 0 | **1** | 0 | 0 | 0 | 0 | 0 | 0 | 0 | **1** |

NumPy can calculate with dates. Here is all that you need.
"""

# %%
holidays = us_holidays(2007, 2016)
three_days = np.array(["2015-05-24", "2015-05-25", "2015-05-26"], dtype="datetime64[D]")

one_day = np.timedelta64(1, "D")  # a length of time, to add to dates or take from them
print(three_days + one_day)
print(three_days.astype(int))  # day numbers: 0 is 1 January 1970, a Thursday
print(three_days.astype(int) % 7)  # the remainder after dividing by 7
print(np.isin(three_days, holidays))  # is each date among the holidays?

# %% [markdown]
r"""
### Exercise: `calendar_features`

Return the table above for any `dates`, as an array of zeros and ones with shape `(len(dates), 10)`. Columns 0 to 6 are Monday to Sunday. Columns 7, 8 and 9 mark the day before a holiday, a holiday, and the day after one.

`dates` may be a single day long, or skip days. `holidays` is an array of dates too, and may be empty.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import calendar_features

# %% [markdown]
r"""
## One row for each forecast

The network will see one row of numbers: a window of counts, and then the calendar. But the calendar of which day? Not of a day in the window, since those are over. It needs the day that it must forecast, the *label's* day.

**A series starts on 21 May, and its windows are 3 days long. Which date goes with the first window?** Decide, then run the cell.
"""

# %%
week = riders.since("2015-05-21").until("2015-05-27")
windows, labels = make_windows(week.counts.round(), 3)
label_dates = week.dates[3:]  # the first 3 days have no window, so they are nobody's label
for n in range(len(labels)):
    print("The window", windows[n], "forecasts", label_dates[n], "and its label is", labels[n])

# %% [markdown]
r"""
Lesson 03 put everything on one scale, because a feature that hardly varies gets small slopes, and its weights learn slowly. The calendar needs that too. An ordinary day's row is one 1 and nine 0s, which have a mean of 0.1 and a standard deviation of 0.3. So we standardise the calendar by those two numbers.

Here is a made-up row for Memorial Day. Say that the training counts are 2, 2, 6, 6, with a mean of 4 and a standard deviation of 2:

| | window | Mon | Tue to Sun | before | holiday | after |
|---|---|---|---|---|---|---|
| As it comes | 8, 6, 3 | 1 | 0 | 0 | 1 | 0 |
| Standardised | 2, 1, −0.5 | 3 | −⅓ | −⅓ | 3 | −⅓ |

### Exercise: `make_features`

`windows` holds plain counts, with shape `(examples, days)`. `dates` has the day that each window forecasts. Return a row for each, as in the table: the window, standardised by the training counts `known`, and then its ten calendar columns, standardised by 0.1 and 0.3. The shape is `(examples, days + 10)`.

Use your `calendar_features`, and lesson 03's `standardise(values, known)`. `np.hstack([A, B])` puts two matrices side by side.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import make_features

# %% [markdown]
r"""
## The trainer in one call

The features are ready. You have already written the rest of the three steps: the network, its loss and its optimisation. The first cell imported the parts:

| From lesson | Call | Gives |
|---|---|---|
| 03, 07 | `mae_slope`, `relu`, `relu_slope` | functions to hand to the two below |
| 09 | `network_gradient(theta, X, labels, sizes, activation, slope, loss_slope)` | the gradient |
| 09 | `predict_network(theta, X, sizes, activation)` | a prediction for each row of `X` |
| 09 | `he_start(sizes, rng)` | a starting $\theta$ |
| 08 | `train(gradient, theta, X, labels, batch_size, epochs, learning_rate, rng)` | yields $\theta$ after each epoch; calls `gradient(theta, X, labels)` on each batch |

### Exercise: `train_network`

Train a ReLU network with these `sizes` on MAE, for `epochs` epochs, with a batch size of 64 and a learning rate of 0.05. Return the last $\theta$.

`train` calls its gradient with three arguments, and `network_gradient` takes seven. Bridge the gap with `partial`, as in lesson 08, or with an inner function.

Hand `rng` first to `he_start` and then to `train`, and use it for nothing else, so that the check can follow your steps.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import train_network

# %% [markdown]
r"""
## A rehearsal

Let us give Memorial Day another try, with a small network: 7 days and 20 units. First the learning, which happens once, on the years up to 2014.
"""

# %%
history = riders.until("2014-12-31")
windows, labels = make_windows(history.counts, 7)
X_train = make_features(windows, history.dates[7:], holidays, history.counts)
labels_train = standardise(labels, history.counts)

small = [X_train.shape[1], 20, 1]
trained = train_network(X_train, labels_train, small, 30, np.random.default_rng(0))
print("Trained on", X_train.shape[0], "examples of", X_train.shape[1], "features")

# %% [markdown]
r"""
Then the forecast. Its row must be prepared *exactly* as the training rows were, so it goes through the same function, with the same `known`. That function expects a matrix and an array of dates, so we give it one of each with a single entry: `None` adds an axis, as in lesson 00.

**The true count was 5.9. Roughly what number will the network give?** Careful: think about what its labels were.
"""

# %%
so_far = riders.until("2015-05-24").counts
tomorrow = np.datetime64("2015-05-25")

row = make_features(so_far[None, -7:], np.array([tomorrow]), holidays, history.counts)
y = predict_network(trained, row, small, relu)[0]
print(f"The network says {y:.2f}.")
print(f"In thousands, that is {history.counts.mean() + history.counts.std() * y:.1f}.")

# %% [markdown]
r"""
It learned standardised labels, so it answers in standard deviations from the mean: more than one below. Undo that, and it is close. This small network saw the holiday coming, which none of lesson 10's could.

## The contest

Those two cells work for one series and one day. To work for any, they go in a function, `fit`, which learns and then returns a *forecaster*. An inner function remembers the variables around it, even after the outer one has returned. This one learns a single number:
"""


# %%
def fit_average(dates, counts, holidays):
    average = counts.mean()  # the learning, done once

    def predict(past, day):  # the forecasting, done every day
        return average

    return predict


always_average = fit_average(riders.dates, riders.counts, holidays)
print(round(always_average(riders.counts, np.datetime64("2016-01-01")), 1))

# %% [markdown]
r"""
Like the homework in Hung-yi Lee's course, yours has three baselines to beat. Each earns its own points.

| Baseline | What it is | Its MAE on the practice series |
|---|---|---|
| simple | same day last week | 1.48 |
| medium | a linear model of 28 days | 1.27 |
| strong | 100 ReLU units on 28 days, with no calendar; the best of five seeds | 1.05 |

The check hands your `fit` the riders of 2007 to 2014. It then asks your forecaster about each day of 2015, revealing a count only after you have forecast it. In a class, you must also beat the same baselines on a series that you have never seen, with a weekly rhythm and the same holidays.

### Exercise: `fit`

Learn from `dates` and `counts`, both of shape `(history,)`, and return a forecaster `predict(past, day)`. It gives one number, in the same units as `counts`. `holidays` covers the days to come as well as the past.

Give it the shape of `fit_average`, and fill it from the rehearsal: the learning in `fit`, and the forecast in `predict`. Use the arguments, and none of the rehearsal's variables: each of its 7s becomes `days`. The last three arguments suggest a larger network, and `[X.shape[1], *hidden, 1]` makes its sizes. Any other method that you write is allowed too, if it takes under a minute.

Three checks follow, one for each baseline. If you fall behind, they experiment on your forecaster to find out why.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import fit

# %% tags=["exercise"]
"fit_medium"

# %% tags=["exercise"]
"fit_strong"

# %% [markdown]
r"""
Beaten all three? See how low you can go with other `days`, `hidden` and `epochs`. As in lesson 10, a gain of a few hundredths may be only luck.

How much of your score is the calendar's doing? Here is your `fit` twice: once with an empty list of holidays, and once with the real one. **On which days will the two differ?**
"""

# %%
blind = fit(history.dates, history.counts, holidays[:0])
informed = fit(history.dates, history.counts, holidays)
forecasters = {"no holidays": blind, "with holidays": informed}

replayed = {}
for name, forecaster in forecasters.items():
    replayed[name] = day_by_day(forecaster, riders.dates, riders.counts, 365)
    print(f"MAE in 2015, {name}: {mae(replayed[name], labels_2015):.2f}")
plot_revealed(riders, replayed, 49, holidays)

# %% [markdown]
r"""
Told about holidays, a network sees Thanksgiving and Christmas coming. (If your two lines never part, your `fit` does not use `holidays` yet.) Extra layers are no substitute, because the counts in a window say little about when a holiday falls. When a model is stuck, a better feature often helps more than a bigger network.

## A week ahead

Your forecaster needs yesterday's count. So how can it forecast the day after tomorrow? By treating its own forecast for tomorrow as if it had happened.

Take the forecaster "yesterday, plus the change from the day before", and a past of 10, 12:

| Days ahead | It is given | It forecasts |
|---|---|---|
| 1 | 10, 12 | **14** |
| 2 | 10, 12, **14** | **16** |
| 3 | 10, 12, **14**, **16** | **18** |

How far ahead we look is the **horizon**.

### Exercise: `roll_forward`

Forecast `ahead` days in a row, the first of them `first_day`. Each call of `predict` gets the whole of `past`, followed by your forecasts so far, and the date that it is to forecast. Return the forecasts, with shape `(ahead,)`. To move a date on by `n` days, add `np.timedelta64(n, "D")`.

A count cannot be negative, so replace a negative forecast with 0, both in your result and in what you feed back. `np.append(array, value)` gives a new array that is one longer.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import roll_forward

# %% [markdown]
r"""
## How wrong will it be?

"20 thousand" is less useful than "20 thousand, give or take 1". To find the give or take, look at how far you missed before.

Suppose five forecasts missed by 0, 1, 2, 3 and 8. In that order, three quarters of the way from the first to the last stands the 3. It is the 0.75 **quantile**: `np.quantile([0, 1, 2, 3, 8], 0.75)`. About that share of the misses are no larger, and one freak day hardly moves it.

### Exercise: `error_range`

`forecasts` and `labels` have shape `(starts, ahead)`: a row for each day that a forecast started from, and a column for each horizon. For each horizon, return the `share` quantile of the sizes of the misses, as `np.quantile` computes it. The result has shape `(ahead,)`. Like `np.mean`, `np.quantile` takes an `axis`.
"""

# %% tags=["exercise"]
from descentlab_reference.your_own_channel import error_range

# %% [markdown]
r"""
Now your forecasters start a week from every day of 2015, and your `error_range` measures their misses. Drag the first day through the year.

**Which peak in the top picture do the holidays flatten most? Then find the worst week that is left.** What did the forecaster not know? Did its range grow wider to warn you?
"""

# %%
week_ahead(riders, forecasters, holidays, roll_forward, error_range)

# %% [markdown]
r"""
The calendar flattens Thanksgiving. Christmas week stays hard, because people stay at home on days that are on nobody's list of holidays.

The range gives no warning, since it is the same every week. And it holds 80% of these misses only because it was made from them. The real test is 2016, which played no part. **Will it still hold 80%?**
"""


# %%
def replay_weeks(predict, series, held_out):
    """A week's forecasts, and its labels, from each held-out day with a full week to go."""
    forecasts, labels = [], []
    for i in range(len(series.counts) - held_out, len(series.counts) - 6):
        forecasts.append(roll_forward(predict, series.counts[:i], series.dates[i], 7))
        labels.append(series.counts[i : i + 7])
    return np.array(forecasts), np.array(labels)


# %%
margins = error_range(*replay_weeks(informed, riders, 365), 0.8)
weeks_2016, labels_2016 = replay_weeks(informed, data.riders(), 241)  # the data ends in August
inside = np.mean(np.abs(weeks_2016 - labels_2016) <= margins, axis=0)
rows = [(k + 1, margins[k], f"{inside[k]:.0%}") for k in range(7)]
Table(["Days ahead", "Give or take, from 2015", "Days of 2016 inside it"], rows)

# %% [markdown]
r"""
The range tends to widen with the horizon, because later forecasts are built on earlier ones, misses included. It holds up well in 2016. That is evidence, not a promise: a range describes days like the ones it was measured on.

### Question: `where_ranges_come_from`

A friend measures an 80% range on the training days, "because there are far more of them". What should they expect on new days?

- **a.** Fewer than 80% inside: the range is too narrow.
- **b.** More than 80% inside: more days make a safer range.
- **c.** 80% inside, since that is what the quantile means.
"""

# %% tags=["question"]
"where_ranges_come_from"

# %% [markdown]
r"""
## Your own channel

Now for your own counts: views, steps, sales, anything with a date and a number for each day. You need at least 120 days in a row.

1. In YouTube Studio, open **Analytics**, then **Advanced mode**. Chart **Views** day by day over a long range of dates, then choose **Export current view** and CSV. You get a zip, which you need not unpack. Any other CSV or xlsx file will do as well.
2. Drag the file into JupyterLab's file list, beside this notebook. It is read on the computer that runs the notebook, and sent nowhere.
3. Put its name in the cell below, in quotes. List any special dates too, past and planned, such as your holidays or the days you upload.

In a class handout, first run `%pip install babel beautifulsoup4 charset-normalizer openpyxl` in a new cell. With no file, we go back to where the course began: the Strasbourg page.
"""

# %%
my_file = None  # such as "Totals.csv"
my_column = None  # such as "Views", if the file has several columns of numbers
my_dates = []  # such as ["2025-12-25", "2026-01-01"]

my_holidays = np.array(my_dates, dtype="datetime64[D]")
mine = own_series(my_file, my_column)
plot_series(mine)

# %% [markdown]
r"""
We hold out the last fifth of the days, and your network meets the two baselines there. It won easily on the riders. Will it win here?
"""

# %%
held_out = len(mine.counts) // 5
network = fit(mine.dates[:-held_out], mine.counts[:-held_out], my_holidays)
entrants = baselines | {"Your fit": network}  # | joins two dictionaries

results, ranges = {}, {}
for name, entrant in entrants.items():
    weeks, happened = replay_weeks(entrant, mine, held_out)
    results[name] = mae(weeks.ravel(), happened.ravel())
    ranges[name] = error_range(weeks, happened, 0.8)
Table(["1 to 7 days ahead", f"MAE, {mine.unit}"], results.items(), digits=3)

# %% [markdown]
r"""
Whoever won makes next week's forecast. If it is your network, it first learns again from all the days.
"""

# %%
winner = min(results, key=results.get)  # the name with the lowest MAE
best = entrants[winner]
if winner == "Your fit":
    best = fit(mine.dates, mine.counts, my_holidays)
next_week = roll_forward(best, mine.counts, mine.dates[-1] + one_day, 7)
print("From", mine.dates[-1] + one_day, "on:", next_week.round(2))
plot_next_week(mine, next_week, ranges[winner], winner)

# %% [markdown]
r"""
Write those seven numbers down, and come back in a week. That is the one test that cannot leak.

### In your own words

On the Strasbourg page, the course's own `fit` does no better than "same day last week", or hardly any, though it wins easily on the riders. Give two reasons why, and one change to `fit` that you would try. How would you find out whether the change really helps? Three to five sentences are enough.
"""

# %% [markdown] tags=["written"] name="when_the_baseline_wins" points=3
r"""
The page has about 400 training examples against the riders' 2,900, so a network with about 4,000 parameters can fit their noise. The page also has only a weak weekly rhythm, and its level rose in the held-out months, while the network stays tied to the level it trained on. I would try a linear model of 7 days, which has far less room to overfit. I would choose between the two on validation days, over several seeds, and then report the winner's error on later test days that played no part in the choice.

**Marking guide.** 1 point: two sound reasons (few examples for the parameters, little pattern beside the noise, a shift in level, no holidays given). 1 point: a change that answers one of them, such as a smaller model, a shorter window or early stopping. 1 point: judged on held-out days, with the choosing kept apart from the final test.
"""

# %% [markdown] tags=["terms"]
r"""
## What you learned

- A fair test forecasts first and reveals afterwards. A feature must be known in advance.
- Prepare a forecast's row with the very function that prepared the training rows.
- A better feature can do what a bigger network cannot.
- Feeding forecasts back in looks further ahead, and misses on held-out days say how far to trust the result.
- A network has to earn its place against the baselines, on every new series.

| English | 繁體中文 | Meaning |
|---|---|---|
| forecaster | 預測器 | A function from the counts so far, and a date, to that day's prediction |
| leak | 資料洩漏 | Information in a test that a real forecast could not have |
| calendar feature | 日曆特徵 | A feature that comes from the date alone |
| one-hot encoding | 獨熱編碼 | A column for each choice, with a 1 in the chosen one |
| horizon | 預測期距 | How many days ahead a forecast looks |
| quantile | 分位數 | The value that a given share of the numbers stay within |
| error range | 誤差範圍 | The margin that held a given share of the held-out misses |
"""

# %% [markdown]
r"""
## Where next

You began with $y = b + wx$ and two sliders. Since then only the details have changed: write a function with unknown parameters, define a loss, and optimise. Networks that read, see and speak are trained by those same three steps.

- In a terminal, `descentlab forecast FILE` runs this lesson's functions on your file with several sizes of model. It picks one on validation days and reports on separate test days.
- The [playground](playground.ipynb) lets you try any network on any series.

Both come with the full course, not with a class handout. And the rest of Hung-yi Lee's 2021 course starts where this one stops.
"""
