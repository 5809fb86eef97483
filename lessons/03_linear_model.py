# %% [markdown]
r"""
# 03 · The linear model

**Why did the best line lose to "same as yesterday"?**

Your optimiser works: in lesson 02 it found the best line there is. And that line still lost, on unseen days, to a rule that needs no learning at all. So we go back to step 1, the **function**. The line sees a single day. What if it could see a week, or two months?

You will build a model with a weight for each past day, train it with last lesson's gradient descent, and beat both baselines on two real series. Then you will find something it can never do. Allow about 75 minutes.
"""

# %%
import numpy as np

from descentlab import data
from descentlab.explorers.days_of_history import days_of_history
from descentlab.plots.history import plot_by_days_ago, plot_line_and_curve
from descentlab.plots.series import plot_forecast, plot_series
from descentlab.tables import Table
from descentlab_checks.lesson import Lesson
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.gradient_descent import gradient_descent

lesson = Lesson("03_linear_model", globals())

# %% [markdown]
r"""
## Which day would you ask?

Suppose you must forecast the page views by copying one day from the last two weeks. Yesterday is the freshest, so surely each older day is a little worse?

**Sketch in your head how the miss changes from 1 day ago to 14, then run the cell.**
"""

# %%
views = data.page_views()
known = views.counts[:-92]  # the last 92 days stay in the drawer
misses = [mae(known[14 - ago : -ago], known[14:]) for ago in range(14, 0, -1)]
plot_by_days_ago(misses, "MAE, thousand views")

# %% [markdown]
r"""
Read the bars from yesterday, on the right. The miss grows, and then it shrinks again. A day one week old is a better guide than yesterday, because it is the same day of the week. The lecturer noticed just such a weekly rhythm in his own channel's views.

Using what you know about a problem to choose the model is called **domain knowledge**. Ours says that yesterday knows the current level, and last week knows the weekday. Let the model see both, and all the days between.

## Windows

An example now has several features: a **window** of days in a row. Its label is still the day that follows. Slide a window of 3 days along the series 10, 20, 30, 40, 50:

| Example | Features: a row of `X` | Label |
|---|---|---|
| 1 | 10, 20, 30 | 40 |
| 2 | 20, 30, 40 | 50 |

The window 30, 40, 50 is no example, because we do not know what came next. We write the table of features with a capital, `X`. Its shape is `(examples, features)`.

### Exercise: `make_windows`

Return two arrays, `X, labels`, for every window of `days` days that has a label. Within a row the oldest day comes first, and the rows run oldest first too. `series` always has more than `days` entries.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import make_windows

# %% [markdown]
r"""
## Splitting in time

It is time the drawer had its proper name. Examples that we keep out of training, in order to compare models on them, are **validation data**. We have been using the *last* days for this. Is that just a habit?

### Question: `which_days_to_hold_out`

A friend suggests picking the validation examples at random from the whole series. What would that do to the validation loss?

- **a.** Nothing much. Unseen examples are unseen examples, wherever they come from.
- **b.** It would look too bad, because the training data would be full of gaps.
- **c.** It would be more honest, because a random choice is fair to every season.
- **d.** It would look too good, because the model has trained on the days around each one.
"""

# %% tags=["question"]
"which_days_to_hold_out"

# %% [markdown]
r"""
### Exercise: `split_in_time`

Keep the last `held_out` examples for validation, and all the earlier ones for training, in their original order. `held_out` is at least 1, and less than the number of examples.

Return four arrays, in this order: `X_train, labels_train, X_validation, labels_validation`. A slice such as `X[2:]` takes whole rows of a table.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import split_in_time

# %% [markdown]
r"""
## One scale for everything

In lesson 02, scaling the feature made descent about 80 times quicker. The recipe has two parts. Subtract the mean, so that an ordinary day becomes 0. Then divide by the **standard deviation**, a typical distance from the mean, so that a busy day becomes about 1:

$$\text{standardised value} = \frac{\text{value} - \text{mean}}{\text{standard deviation}}$$

The standard deviation is the square root of the mean squared distance from the mean; NumPy has it as `np.std(a)`. For the training days 2, 2, 6, 6, the mean is 4 and the standard deviation is 2. So 6 becomes 1, and 3 becomes −0.5.

Always take those two numbers **from the training data**, whatever you are scaling. A count of 6 must mean the same to the model tomorrow as it did in training, and in real use nobody knows the mean of days still to come.

### Exercise: `standardise`

Return `values`, standardised by the mean and the standard deviation of `train`. `values` may have any shape; leave it as it was. `train` has one axis, and its entries are not all equal.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import standardise

# %% [markdown]
r"""
Our features and labels are all counts of the same thing, so one scale will do for them all: that of the training labels. That gives them a mean of 0. **Will the validation labels have a mean of 0 too?**
"""

# %%
X_all, labels_all = make_windows(views.counts, 7)
X_train, labels_train, X_validation, labels_validation = split_in_time(X_all, labels_all, 92)
print("Shapes:", np.shape(X_train), "for training,", np.shape(X_validation), "for validation")
for name, values in [("training", labels_train), ("validation", labels_validation)]:
    scaled = standardise(values, labels_train)
    print(f"Standardised {name} labels: mean {np.mean(scaled):z.1f}")

# %% [markdown]
r"""
No, and they should not. The validation days really were busier, and the model ought to be told so. Scaling them by their own mean would hide it.

## A weight for every day

The line gave its one feature a weight. Now each feature $x_j$ gets its own weight $w_j$, and we add up the results. This is a **linear model**:

$$y = b + \sum_{j} w_j x_j$$

| Symbol | In code | Shape |
|---|---|---|
| $x_j$, for all the examples | `X` | `(examples, features)` |
| $w_j$ | `w` | `(features,)` |
| $b$ | `b` | a number |
| $y$, for all the examples | `predictions` | `(examples,)` |

With weights 0.5, 0 and 0.25, and a bias of 1, the window 10, 20, 30 gives $1 + 5 + 0 + 7.5 = 13.5$.

### Exercise: `predict_linear`

Return the prediction for every row of `X`. You met a weighted sum of each row in lesson 00.

Write this exercise and the next two **without loops**. A loop will pass the check, but training calls them thousands of times, on thousands of rows, and would take minutes instead of a moment.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import predict_linear

# %% [markdown]
r"""
Before the computer has a go, choose some weights yourself. These ones say "same as yesterday": all the weight is on the newest day. **Edit them, and run the cell again. Can you get the MAE below 0.100?** The bars at the top of the lesson are a clue.
"""

# %%
my_weights = np.array([0, 0, 0, 0, 0, 0, 1.0])  # from 7 days ago to yesterday
my_mae = mae(predict_linear(X_train, my_weights, 0.0), labels_train)
print(f"Training MAE: {my_mae:.3f} thousand views")

# %% [markdown]
r"""
## Slopes, in two stages

A parameter changes the loss only by changing the predictions. So we can split the chain rule into two questions, and answer each once:

1. How does the loss change with each prediction?
2. How does each prediction change with the parameter?

The first depends only on the loss, so its answer will serve every model in this course. In the MAE, prediction $y_n$ appears in just one term, $\lvert y_n - \hat y_n \rvert / N$. That is lesson 02's V shape, divided by $N$:

$$d_n = \frac{\partial L}{\partial y_n} = \frac{\operatorname{sign}(y_n - \hat y_n)}{N}$$

With two examples, one too high and one too low, $d$ is +0.5 and −0.5.

### Exercise: `mae_slope`

Return $d_n$ for every example, as an array of shape `(examples,)`. As before, an error of exactly 0 has slope 0.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import mae_slope

# %% [markdown]
r"""
Now the second question. Nudge $w_j$, and prediction $n$ moves $x_{nj}$ times as far, where $x_{nj}$ is feature $j$ of example $n$: `X[n, j]`. Nudge $b$, and every prediction moves by the same amount. Multiply along each chain, and add up over the examples:

$$\frac{\partial L}{\partial w_j} = \sum_{n} d_n \, x_{nj} \qquad\qquad \frac{\partial L}{\partial b} = \sum_{n} d_n$$

These are sums, not means, because the $1/N$ is already inside $d_n$.

| | $d_n$ | Feature 1 | Feature 2 | Feature 3 |
|---|---|---|---|---|
| Example 1 | +0.5 | 1 | 2 | 3 |
| Example 2 | −0.5 | 4 | 0 | 1 |
| **Slopes** | `db` = 0 | `dw[0]` = −1.5 | `dw[1]` = 1 | `dw[2]` = 1 |

So a prediction is a weighted sum along a *row* of `X`, and a slope is a weighted sum down a *column*. `X.T`, the **transpose**, is the same table with its columns turned into rows.

### Exercise: `linear_gradient`

Return `dw, db`, the slopes of the MAE for the model with weights `w` and bias `b`. `dw` has the shape of `w`, and `db` is one number.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import linear_gradient

# %% [markdown]
r"""
## Training

As in `fit_line`, you need an adapter, because `gradient_descent` keeps all the parameters in one array. Put the weights first and the bias last. `np.append(a, number)` makes a new array: `a`, with that number on the end. `X.shape[1]` is the number of features.

### Exercise: `fit_linear`

Start with every weight and the bias at 0, take `steps` steps of gradient descent on the MAE, and return `w, b` from where you end. Use `X` and `labels` as they are given: scaling is the caller's job.

The set-up cell has imported `gradient_descent(gradient, start, learning_rate, steps)`, which returns the path.
"""

# %% tags=["exercise"]
from descentlab_reference.linear_model import fit_linear

# %% [markdown]
r"""
## Your functions, on the real job

Here is the whole recipe in one function: windows, scale, split, train, predict. The model works in standardised units, so the last step undoes the scaling: multiply by the standard deviation, add the mean, and the predictions are in thousands again. (`_` is the usual name for a value that we do not need.)
"""


# %%
def experiment(series, days, held_out):
    """Returns the weights, every prediction, the training MAE and the validation MAE."""
    X, labels = make_windows(series.counts, days)
    known = labels[:-held_out]  # the training labels set the scale
    X_scaled, labels_scaled = standardise(X, known), standardise(labels, known)
    X_train, labels_train, _, _ = split_in_time(X_scaled, labels_scaled, held_out)
    w, b = fit_linear(X_train, labels_train, 0.01, 1500)
    y = np.mean(known) + np.std(known) * predict_linear(X_scaled, w, b)  # back to thousands
    return w, y, mae(y[:-held_out], known), mae(y[-held_out:], labels[-held_out:])


# %% [markdown]
r"""
And here are our two baselines, scored in the same way.
"""


# %%
def baselines(series, days, held_out):
    """Each baseline's name, training MAE and validation MAE, after the first `days` days."""
    rows = []
    for name, ago in [("Same as yesterday", 1), ("Same day last week", 7)]:
        misses = np.abs(series.counts[days - ago : -ago] - series.counts[days:])
        rows.append([name, misses[:-held_out].mean(), misses[-held_out:].mean()])
    return rows


# %% [markdown]
r"""
Now for the rematch on the page views. **Will seven days be enough to win on validation?**
"""

# %%
rematch = baselines(views, 7, 92)
for days in (1, 7):
    w_views, _, train_mae, validation_mae = experiment(views, days, 92)
    rematch.append([f"Linear, {days}-day window", train_mae, validation_mae])
print("Weights, from 7 days ago to yesterday:", np.round(w_views, 2))
Table(["MAE, thousand views", "train", "validation"], rematch, digits=3)

# %% [markdown]
r"""
With seven days, your model **beats both baselines** on days it has never seen. It found for itself that the two days to trust are yesterday and a week ago.

It has also eased lesson 01's trouble. The line kept only 0.6 of the recent level, and took the rest from an out-of-date bias. These weights add up to about 0.9, so when the level rises, the forecast follows.

*This is a good place for a break. When you come back, run the notebook from the top.*

## A bigger series

The page views are too short for the models ahead, so from here on we use the riders of lesson 00: everyone who entered Clark/Lake station, in the middle of Chicago, each day from 2001 on. We train on 14 years and validate on 2015. The days of 2016 stay locked away until lesson 10.
"""

# %%
riders = data.riders().until("2015-12-31")
plot_series(riders.since("2015-10-05"))

# %% [markdown]
r"""
Five busy days, then two quiet ones. **If a model sees only yesterday, on which two days of the week will it be most wrong?** Decide, then look below.

Then give it more history, one notch at a time. **How many days does it take to beat "same day last week", and why that many?**

(This cell trains nine models, which should take a few seconds. If it goes on and on, press ■ and look for a loop over the examples in your functions.)
"""

# %%
days_of_history(riders, make_windows, fit_linear, predict_linear, learning_rate=0.01, steps=1500)

# %% [markdown]
r"""
With one day, the forecast is just the series a day late: too high every Saturday, and too low every Monday. Six days are not much better. At seven the same weekday comes into view, and takes nearly all the weight. So the model has rediscovered "same day last week", and beats it only by a hair.

The lecture tries 1, 7, 28 and 56 days. Here is the same experiment by your functions, with the lecture's figures beside it. Its channel is another series, so compare the pattern down the columns, and not the sizes.
"""

# %%
lecture = {1: (0.48, 0.58), 7: (0.38, 0.49), 28: (0.33, 0.46), 56: (0.32, 0.46)}
results = [[*row, None, None] for row in baselines(riders, 56, 365)]  # * spreads out a list
for days in lecture:
    w, predictions, train_mae, validation_mae = experiment(riders, days, 365)
    results.append([f"Linear, {days}-day window", train_mae, validation_mae, *lecture[days]])
Table(["MAE, thousands", "train", "validation", "lecture: train", "lecture: unseen"], results)

# %% [markdown]
r"""
It is the same story in both. A week is a great gain, a month is a fair one, and a second month adds little. Even the baselines, which learn nothing, miss by more in 2015, so it is simply a harder year. Judge a model against the rest of its column.

## Reading the weights

A linear model has no secrets: each weight says how much that day counts. Here are those of the 56-day model.
"""

# %%
plot_by_days_ago(w, "weight")

# %% [markdown]
r"""
Nobody told the model that a week has seven days, yet there is a spike at every multiple of 7.

Just to the left of the spikes are small *negative* weights, at 8, 15, 22 days and so on. Set them beside the positive weight on yesterday, and they make a comparison: "was yesterday busier than that weekday usually is? Then raise the forecast." A negative weight does not mark a useless day. Useless days get weights near 0.

### In your own words

The 7-day model puts nearly all its weight on one day, a week ago. The 56-day model shares that weight among the same weekday in eight past weeks, and does better. Why does sharing help? Think about what each would predict for the week after a holiday. Two to four sentences are enough.
"""

# %% [markdown] tags=["written"] name="why_share_the_weight" points=2
r"""
Any one day may be unusual, because of a holiday or a storm. The 7-day model copies that day, so a week after a holiday it predicts another holiday and misses badly a second time. The 56-day model takes a weighted average of eight such weekdays, so one odd day moves its forecast only a little, and the chance ups and downs of the others partly cancel.

**Marking guide.** 1 point: a single day can be unusual, and the 7-day model repeats it a week later. 1 point: averaging several weeks dilutes the odd day, or cancels noise.
"""

# %% [markdown]
r"""
## What no weights can do

Here is the 56-day model at the end of 2015. Thanksgiving, a holiday, fell on Thursday 26 November. **Look at the forecast one week later, on 3 and 4 December.**
"""

# %%
plot_forecast(riders, predictions[-53:], days=35)

# %% [markdown]
r"""
The model missed the holiday, which is forgivable. But then it *echoes* the holiday a week later, on two ordinary working days. You would say: "trust last week, unless it was strange". A weight cannot say "unless". It multiplies a strange day and an ordinary day by the same number.

To see this plainly, keep just one feature: the count a week earlier. Each dot below is a training example. The green curve follows the middle of the dots, and the orange line is what your functions make of them.
"""

# %%
training = riders.counts[:-365]
week_ago, today = training[:-7], training[7:]
X_week = week_ago[:, None]  # a table with one feature
w_line, b_line = fit_linear(X_week, today, 0.001, 3000)  # not scaled, so a smaller rate
line = predict_linear(X_week, w_line, b_line)
plot_line_and_curve(week_ago, today, line, "a week earlier", riders.unit)

# %% [markdown]
r"""
At both ends, the line is right: a week after a quiet day comes a quiet day, and a week after a busy one comes a busy one. But a count of 10 or 12 thousand was usually a working day gone wrong, and a week later things are back to normal. The dots ask for a curve that climbs, jumps, levels off and climbs again.

### Question: `closing_the_gap`

What would bring the orange line close to the green curve all the way along?

- **a.** More steps of descent, with a smaller learning rate.
- **b.** Ten times as many training examples.
- **c.** A different kind of function.
- **d.** A larger bias $b$.
"""

# %% tags=["question"]
"closing_the_gap"

# %% [markdown]
r"""
Whatever its weight and bias, a line is straight. Error that remains because *no* setting of the parameters fits the data is called **model bias**. (It is an unlucky name: it has nothing to do with the bias $b$.) Neither more data nor more training can cure it. Only step 1 can.
"""

# %% [markdown] tags=["terms"]
r"""
## What you learned

- A **linear model** gives each feature its own weight, and you can read those weights.
- Split in time, and scale everything by the training data alone. Compare models on the **validation data**.
- Slopes come in two stages: from the loss to the predictions, then from the predictions to the parameters.
- More history helps, up to a point. What a linear model cannot do is bend, and that limit is **model bias**.

| English | 繁體中文 | Meaning |
|---|---|---|
| domain knowledge | 領域知識 | What you know about the problem, used to choose a model |
| window | 時間窗 | Several days in a row, used as one example's features |
| validation data | 驗證資料 | Examples kept out of training, on which models are compared |
| standard deviation | 標準差 | A typical distance from the mean |
| standardise | 標準化 | Subtract the training mean, and divide by the training standard deviation |
| linear model | 線性模型 | A bias plus a weighted sum of the features |
| transpose | 轉置 | A table with its rows and columns exchanged |
| model bias | 模型偏差 | Error that remains because no function in the model fits the data |
"""

# %% [markdown]
r"""
Look once more at that green curve: a gentle slope, a steep ramp, a shelf. Could you build it out of a few simple pieces? Could you build *any* curve that way?

**Next: [04 · Sigmoids](04_sigmoids.ipynb)**
"""
