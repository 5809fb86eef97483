# %% [markdown]
r"""
# 04 · Sigmoids

**How do you write down a function that can bend?**

Lesson 03 ended with dots that asked for a curve, and a model that could only offer a line. That is model bias, and it can only be cured at step 1, the **function**.

We could guess a formula for that one curve. Instead you will make a single building block, and see that copies of it add up to *any* curve. Then you will train such a sum on the riders. Allow about 75 minutes.
"""

# %%
import numpy as np

from descentlab import data
from descentlab.explorers.build_a_curve import build_a_curve
from descentlab.explorers.more_sigmoids import more_sigmoids
from descentlab.explorers.one_sigmoid import one_sigmoid
from descentlab.plots.curves import plot_curves
from descentlab.tables import Table
from descentlab_checks.lesson import Lesson
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.linear_model import fit_linear, make_windows, split_in_time, standardise

lesson = Lesson("04_sigmoids", globals())

# %% [markdown]
r"""
## Flat, ramp, flat

You have a constant and three ramps. Each ramp is flat at 0, then slopes, then stays flat for ever; the next one starts where it ends. The right panel shows these parts, and the orange curve on the left is their sum.

**Lay the orange curve over the green zigzag. Then try the valley.**
"""

# %%
build_a_curve()

# %% [markdown]
r"""
It works because only one ramp is sloping at a time. Those to its left have finished, and those to its right have not begun. So you can shape one piece without bending any other.

This block is called a **hard sigmoid**. ("Sigmoid" means S-shaped.) Here is one that starts at 2, ends at 6 and has height 10:

| $x$ | 0 | 2 | 3 | 5 | 6 | 8 |
|---|---|---|---|---|---|---|
| Share of the ramp covered | 0 | 0 | ¼ | ¾ | 1 | 1 |
| $y$ | 0 | 0 | 2.5 | 7.5 | 10 | 10 |

### Exercise: `hard_sigmoid`

For every entry of `x`, return 0 up to `start`, `height` from `end` on, and a straight ramp between. `start` is always less than `end`. `height` may be negative, which makes a ramp down from 0.

One NumPy function may help. `np.clip(a, low, high)` returns `a` with anything below `low` raised to `low`, and anything above `high` lowered to `high`.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import hard_sigmoid

# %% [markdown]
r"""
### Question: `ramps_for_a_bump`

A curve starts level at 2, climbs to 5, stays there a while, then falls to 1 and stays there. You build it from the constant 2 and two hard sigmoids. What are their heights?

- **a.** 5 and 1
- **b.** 3 and 1
- **c.** 3 and −4
- **d.** 5 and −4
"""

# %% tags=["question"]
"ramps_for_a_bump"

# %% [markdown]
r"""
## Any curve made of straight pieces

A curve made of straight pieces, joined end to end, is **piecewise linear**. What you did with the sliders is a recipe for every such curve:

$$\text{piecewise-linear curve} = \text{constant} + \text{one hard sigmoid for each piece}$$

The zigzag has its corners at (0, 1), (3, 4), (6, 2) and (10, 5). So its constant is 1, and its ramps are:

| Piece | Start | End | Height |
|---|---|---|---|
| 1 | 0 | 3 | 4 − 1 = 3 |
| 2 | 3 | 6 | 2 − 4 = −2 |
| 3 | 6 | 10 | 5 − 2 = 3 |

### Exercise: `piecewise_linear`

Corner `i` is at `corners_x[i]`, `corners_y[i]`. There are at least two corners, in order from left to right. Return the curve's value at every entry of `x`. Beyond the first and the last corner, the curve stays flat.

Any method will pass, but the point is to see the recipe work, so build it from your `hard_sigmoid`.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import piecewise_linear

# %% [markdown]
r"""
## Any curve at all

A smooth hill has no corners, so three ramps cannot match it. **How close can they get?** This time the ramps are drawn by your own function. (The best corners are not quite on the curve.)
"""

# %%
build_a_curve(hard_sigmoid, target="Hill")

# %% [markdown]
r"""
To get closer, use more pieces. Below, we mark evenly spaced points on a curve, and your `piecewise_linear` joins them up.

**Guess how many sigmoids each of the three targets needs, then find out.**
"""

# %%
more_sigmoids(piecewise_linear)

# %% [markdown]
r"""
The spike needs the most, since even spacing wastes ramps where nothing happens. But every target gives in at last. A **continuous** curve, one with no jumps, cannot stray far between two points that are close enough together. So:

> Between two ends, a constant plus enough hard sigmoids comes as close as you like to **any** continuous curve.

That cures model bias. Notice what it does not promise: that a few will do, or that training will find them.

## Rounding the corners

Gradient descent feels its way by slopes, and most of a hard sigmoid is dead flat: slide the ramp a little, and an example out on the flat notices nothing. So we use a rounded version, which has one formula and some slope everywhere. It is the **sigmoid**, written $\sigma$ (sigma):

$$\sigma(r) = \frac{1}{1 + e^{-r}}$$

Here $e \approx 2.718$, and `np.exp(a)` raises it to the power of each entry of `a`.

| $r$ | −10 | −2 | 0 | 2 | 10 |
|---|---|---|---|---|---|
| $e^{-r}$ | 22,026 | 7.39 | 1 | 0.135 | 0.00005 |
| $\sigma(r)$ | 0.00005 | 0.12 | 0.5 | 0.88 | 0.99995 |

It climbs from 0 to 1, and is half-way at $r = 0$. But look how fast $e^{-r}$ grows as $r$ falls. **Run the cell. Then change −700 to −710, and run it again.**
"""

# %%
for r in [-10, -100, -700]:
    print(f"r = {r}: exp(-r) = {np.exp(-r):.2g}")  # 2.2e+04 means 2.2 × 10⁴

# %% [markdown]
r"""
A float cannot exceed about $10^{308}$. Past that it **overflows**: NumPy warns, and gives `inf`. Here $1/\infty$ happens to be the right answer, 0. But a warning that you learn to ignore will one day hide a real fault, so we avoid it.

Multiply the top and the bottom of the formula by $e^{r}$, and you get a second form of the same function:

$$\sigma(r) = \underbrace{\frac{1}{1 + e^{-r}}}_{\text{safe when } r \,\ge\, 0} = \underbrace{\frac{e^{r}}{1 + e^{r}}}_{\text{safe when } r \,<\, 0}$$

Each is safe where its exponent is not positive. An `if` cannot choose for a whole array, but `np.where(condition, a, b)` can. Entry by entry, it takes from `a` where the condition holds, and from `b` elsewhere.
"""

# %%
r = np.array([-3.0, 0.5, 2.0])
print(r >= 0)
print(np.where(r >= 0, 10 * r, r - 100))

# %% [markdown]
r"""
There is a trap. Python works out *all* of `a` and *all* of `b` before `np.where` gets to choose. Hand it the two forms as they stand, and both overflow just as before.

The way out is to look at the exponent that each form needs on its own safe side:

| | Form | Exponent |
|---|---|---|
| $r = 3$ | first | $-r = -3$ |
| $r = -3$ | second | $r = -3$ |

Both times it is $-\lvert r \rvert$, which is never positive. So the one number $t = e^{-\lvert r \rvert}$ serves both forms, and never exceeds 1.

### Exercise: `sigmoid`

Return $\sigma$ of every entry of `r`, which is an array of any shape. The check tries $r = \pm 1000$, and fails your function if NumPy warns. Silencing the warning would pass, but it is the overflow that you want to be rid of.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import sigmoid

# %% [markdown]
r"""
## Three numbers shape a step

So far we have just one step, 1 tall and centred on 0. To get all the others, feed it a line, $r = b + wx$, and scale what comes out:

$$y = c \, \sigma(b + wx)$$

**Find out what each slider does, and beat all three targets.** Watch the orange dot when you move $w$. The last target needs a trick.
"""

# %%
one_sigmoid(sigmoid)

# %% [markdown]
r"""
| Parameter | Sets the | In detail |
|---|---|---|
| $c$ | height | The step runs between 0 and $c$. |
| $w$ | steepness | A larger size is steeper. A negative $w$ mirrors the step, left to right. |
| $b$ | position | It slides the step sideways. The middle is where $b + wx = 0$, at $x = -b/w$. |

### Question: `steeper_in_place`

The step $y = 5\,\sigma(-6 + 2x)$ has its middle at $x = 3$. Which of these is twice as steep, with the same middle and the same height?

- **a.** $5\,\sigma(-12 + 4x)$
- **b.** $5\,\sigma(-6 + 4x)$
- **c.** $10\,\sigma(-6 + 2x)$
- **d.** $5\,\sigma(3 + 4x)$
"""

# %% tags=["question"]
"steeper_in_place"

# %% [markdown]
r"""
You can calculate a match instead of dragging for it. We need one more fact: how steep the sigmoid is at its middle. From $\sigma(-0.1) = 0.475$ to $\sigma(0.1) = 0.525$, it rises 0.05 over a distance of 0.2. That is a slope of ¼.

In $c\,\sigma(b + wx)$, the input moves $w$ times as fast as $x$, and the output is scaled by $c$. So its slope at the middle is $cw/4$. Now match the explorer's first target, which rises by 3 between $x = 1$ and $x = 3$. Its slope is its height over its width, $3/2$, and its middle is half-way along, at $x = 2$:

| Same | Condition | So |
|---|---|---|
| height | $c = 3$ | $c = 3$ |
| slope | $cw/4 = 3/2$ | $w = 2$ |
| middle | $b + w \times 2 = 0$ | $b = -4$ |

### Exercise: `soften`

Do the same for any hard sigmoid, given by its `start`, `end` and `height` (which is never 0). Return three numbers, `w, b, c`, in that order. `c` is the height, even when that is negative, so `w` is always positive.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import soften

# %% [markdown]
r"""
## A sum of sigmoids

Swap every hard sigmoid in the recipe for a soft one, and we have our new model. Each sigmoid in it is called a **unit**, and $i$ counts the units:

$$y = b_\text{out} + \sum_i c_i \, \sigma(b_i + w_i x)$$

| Symbol | In code | Shape | What it is |
|---|---|---|---|
| $x$ | `x` | `(examples,)` | the one feature |
| $w_i$, $b_i$ | `w`, `b` | `(units,)` each | the steepness and position of each step |
| $c_i$ | `c` | `(units,)` | the height of each step |
| $b_\text{out}$ | `b_out` | a number | the constant |

We compute it in two stages. First comes a table, `A`, of how far each unit has switched on for each example:

| | Unit 1: $\sigma(-1 + x)$ | Unit 2: $\sigma(-6 + 2x)$ |
|---|---|---|
| $x = 0$ | 0.27 | 0.00 |
| $x = 1$ | 0.50 | 0.02 |
| $x = 3$ | 0.88 | 0.50 |

### Exercise: `sigmoid_columns`

Return that table, with a row for each example and a column for each unit: entry `[n, i]` is $\sigma(b_i + w_i x_n)$. Lesson 00's broadcasting can do it without a loop.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import sigmoid_columns

# %% [markdown]
r"""
The second stage turns each row into a prediction. With heights 4 and −2, and a constant of 1, the last row gives

$$1 + 4 \times 0.88 - 2 \times 0.50 = 3.52$$

### Exercise: `sum_of_sigmoids`

Return the model's prediction for every example, as an array of shape `(examples,)`.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import sum_of_sigmoids

# %% [markdown]
r"""
Here are the three targets again, with each ramp passed through your `soften`. **Can soft steps beat every target too? Where do they miss most?**
"""

# %%
more_sigmoids(piecewise_linear, soften, sum_of_sigmoids)

# %% [markdown]
r"""
They can. They need a few more, because each one spills over into its neighbours and shaves the peaks. But we only copied those heights from the hard ramps. Training can choose better ones.

*This is a good place for a break. When you come back, run the notebook from the top.*

## Training the heights

With real data nobody hands us the corners. Slopes for $w$ and $b$ must wait for lesson 06, but there is a short cut. **Fix** the steps, evenly spaced, and `A` becomes a table of known numbers. What is left is

$$y = b_\text{out} + \sum_i c_i a_i$$

where $a_i$ is the example's entry in column $i$ of `A`. You have seen this before. It is a linear model, with the columns of `A` as its features and the heights as its weights. `fit_linear` can train it!

One snag: every entry of `A` is positive, so all the heights push the predictions the same way, and descent zigzags. The first half of standardising cures that: subtract from each column its own mean, $m_i$. That is called **centring**. Training then gives us the heights and a bias, which we will call the level:

$$y = \text{level} + \sum_i c_i (a_i - m_i)$$

We want the constant that suits plain `A`, so multiply out the brackets. With one unit, a level of 10, $c = 4$ and $m = 0.5$, we get $10 + 4(a - 0.5) = 8 + 4a$. The height stays, and $b_\text{out}$ is 8.

### Exercise: `fit_heights`

Centre each column of `A`, without dividing by anything, and leave the labels as they are. Train with lesson 03's `fit_linear(X, labels, learning_rate, steps)`, which takes `steps` steps of descent and returns the weights and the bias. The set-up cell has imported it.

Return `c, b_out` for the plain `A`, and leave `A` itself unchanged.
"""

# %% tags=["exercise"]
from descentlab_reference.sigmoids import fit_heights

# %% [markdown]
r"""
## Your functions, on the real job

`fit_curve` spreads its steps evenly from 0 to 24 thousand riders, trains their heights, and returns the finished curve as a function. (The name `_` marks a result that we do not need.) A sigmoid's output is always between 0 and 1, so for once we can stay in thousands. `fit_straight` returns a trained line, to compare it with.
"""


# %%
def fit_curve(x, labels, units):
    edges = np.linspace(0, 24, units + 1)
    w, b, _ = np.array([soften(edges[i], edges[i + 1], 1.0) for i in range(units)]).T
    c, b_out = fit_heights(sigmoid_columns(x, w, b), labels, 0.3, 6000)
    return lambda new_x: sum_of_sigmoids(new_x, w, b, c, b_out)


def fit_straight(x, labels):
    w, b = fit_linear(standardise(x, x)[:, None], labels, 0.05, 3000)
    return lambda new_x: b + w[0] * standardise(new_x, x)


# %% [markdown]
r"""
`compare` trains both on one column of lesson 03's windows, and scores them beside the baselines. As before, we train up to 2014 and validate on 2015.
"""


# %%
def compare(split, ago, units):
    """Forecast from the count `ago` days before. Returns the two curves, and a table of MAE."""
    X, labels, X_validation, labels_validation = split
    x = X[:, -ago]
    curves = {"Line": fit_straight(x, labels), f"{units} sigmoids": fit_curve(x, labels, units)}

    def row(name, f, days):
        return name, mae(f(X[:, -days]), labels), mae(f(X_validation[:, -days]), labels_validation)

    rows = [row("Same as yesterday", lambda x: x, 1), row("Same day last week", lambda x: x, 7)]
    rows += [row(name, curves[name], ago) for name in curves]
    return curves, Table(["MAE, thousand riders", "train", "validation"], rows)


# %% [markdown]
r"""
### Last lesson's curve

First, the picture that ended lesson 03, where the feature is the count a week earlier.
"""

# %%
riders = data.riders().until("2015-12-31")
X, labels = make_windows(riders.counts, 56)
every_day = split_in_time(X, labels, 365)

# %%
week_curves, week_scores = compare(every_day, ago=7, units=12)
plot_curves(every_day, 7, week_curves)

# %% [markdown]
r"""
It bends! It climbs, jumps, levels off and climbs again, and nobody told it where. **Will it score better than the line?**
"""

# %%
week_scores

# %% [markdown]
r"""
In training it does, but only a little, because few dots lie in the middle where it bends. In validation it is **worse**. Look at the far right of the picture. The last sigmoid had only a few odd days to learn from, and it turns down. Then came 2015, the busiest year so far, with many days out there.

A model that is free to bend is also free to bend wrongly, wherever examples are scarce. Lesson 10 comes back to this.

### Where bending pays

Now forecast from *today's* count, and only when tomorrow is a Monday to Friday. `np.is_busday` says which dates those are, and indexing with an array of `True` and `False` keeps the rows marked `True`.

**If today was very quiet and tomorrow is a working day, will tomorrow be quiet?** Sketch the curve that you expect.
"""

# %%
is_working = np.is_busday(riders.dates[56:])
working_days = split_in_time(X[is_working], labels[is_working], is_working[-365:].sum())
working_curves, working_scores = compare(working_days, ago=1, units=4)
plot_curves(working_days, 1, working_curves)

# %%
working_scores

# %% [markdown]
r"""
The cloud on the left is mostly Sundays, followed by busy Mondays. The one on the right is weekdays followed by weekdays. No line can run along both, but up, down and up again is just the zigzag that you built by hand. **Four sigmoids** miss by less than half as much as the line in validation, and beat both baselines.

### Where it cannot

We made that easy by never forecasting a weekend. Put the weekends back. **Which days make each of the four clouds?**
"""

# %%
daily_curves, daily_scores = compare(every_day, ago=1, units=12)
plot_curves(every_day, 1, daily_curves)

# %%
daily_scores

# %% [markdown]
r"""
### In your own words

Enough sigmoids can make any continuous curve. Yet here twelve of them do about as badly as the line, and far worse than "same day last week". Use the picture to explain why a thousand would not help. What would? Two to four sentences are enough.
"""

# %% [markdown] tags=["written"] name="why_no_curve_will_do" points=2
r"""
A curve gives one prediction for each x, but here the same x has two very different labels. A quiet day may be a Saturday, followed by a quiet Sunday, or a Sunday, followed by a busy Monday; and a busy day may or may not be a Friday. However it bends, the curve cannot pass through both clouds. The model needs more features, such as the days before today or the day of the week, to tell these cases apart.

**Marking guide.** 1 point: the same x has two different labels (one cloud above another), and a function of x can give only one. 1 point: the cure is more features, not more sigmoids, data or training.
"""

# %% [markdown] tags=["terms"]
r"""
## What you learned

- A constant plus **hard sigmoids** makes any piecewise-linear curve, and so comes as close as you like to any continuous one.
- The soft **sigmoid** does the same job smoothly. In $c\,\sigma(b + wx)$, $c$ sets the height, $w$ the steepness, and $b$ the position.
- With the steps fixed, the heights are a linear model, which you already know how to train.
- Bending cures model bias. It cannot make up for a feature that does not hold the answer.

| English | 繁體中文 | Meaning |
|---|---|---|
| hard sigmoid | 硬 S 型函數 | Flat, then a straight ramp, then flat again |
| piecewise linear | 分段線性 | Made of straight pieces, joined end to end |
| continuous | 連續 | Having no jumps |
| sigmoid | S 型函數 | The smooth step from 0 to 1, written σ |
| overflow | 溢位 | A result too large for the computer's numbers |
| unit | 單元 | One of the building blocks that a model adds up, with its own weights and bias |
| centring | 中心化 | Subtracting the mean, so that the new mean is 0 |
"""

# %% [markdown]
r"""
You now have one model that sees 56 days but cannot bend, and one that bends but sees a single day. The next step is to have both at once.

**Next: [05 · Matrix form](05_matrix_form.ipynb)**
"""
