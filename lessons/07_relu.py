# %% [markdown]
r"""
# 07 · ReLU

**Is the sigmoid the best building block, or only the first that we tried?**

It costs an exponential, and it muffles every slope that passes through it. In this lesson we go back to step 1, the **function**, and try something almost too simple: a straight line with one bend.

You will make your model work with any building block, race the two fairly, and find the new one's weakness. Allow about 50 minutes.
"""

# %%
import numpy as np

from descentlab import data
from descentlab.explorers.two_relus import ramp_by_formula, two_relus
from descentlab.loops import warn_of_loops
from descentlab.plots.activations import plot_activations, plot_race, plot_unit_ranges
from descentlab.tables import Table
from descentlab.training import watch, watch_steps
from descentlab_checks.lesson import Lesson
from descentlab_reference.all_parameters import (
    affine_gradient,
    pack,
    random_start,
    sigmoid_slope,
    unpack,
)
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.gradient_descent import gradient_descent
from descentlab_reference.linear_model import (
    fit_linear,
    mae_slope,
    make_windows,
    predict_linear,
    split_in_time,
    standardise,
)
from descentlab_reference.matrix_form import affine
from descentlab_reference.sigmoids import sigmoid

lesson = Lesson("07_relu", globals())

# %% [markdown]
r"""
## Half a ramp

Lesson 04 built every curve out of hard sigmoids: flat, then a ramp, then flat again. A hard sigmoid has two corners. Each piece on the left below has only one: it is flat, and then it slopes for ever.

**Make their sum, in orange, cover the green hard sigmoid. Neither piece ever levels off, so how can their sum?**
"""

# %%
two_relus()

# %% [markdown]
r"""
The second piece falls exactly as fast as the first one climbs, so from its corner on they cancel.

Each piece is a **rectified linear unit**, or **ReLU**. It has the same three parameters as a sigmoid unit, and only the function in the middle is new:

$$c \cdot \text{relu}(b + wx) \qquad\qquad \text{relu}(r) = \max(0, r)$$

So a positive $r$ passes through as it is, and a negative one becomes 0. The values −3, 0 and 1.5 give 0, 0 and 1.5.

### Exercise: `relu`

Return the ReLU of every entry of `r`, an array of any shape. Leave `r` as it was.

NumPy has two functions with nearly the same name. `np.max` finds the largest entry of one array. `np.maximum` compares two things, entry by entry.
"""

# %% tags=["exercise"]
from descentlab_reference.relu import relu

# %% [markdown]
r"""
## Two ReLUs make a hard sigmoid

Now do by formula what you did by hand. A unit's corner is where its $r$ is 0, which is at $x = -b/w$. With $w$ positive, it gives 0 to the left of the corner, and has slope $c \cdot w$ to the right.

The explorer's ramp climbs by 4 between $x = 1$ and $x = 3$, so its slope is 2:

| $x$ | 0 | 1 | 2 | 3 | 4 | 5 |
|---|---|---|---|---|---|---|
| $2 \cdot \text{relu}(-1 + x)$ | 0 | 0 | 2 | 4 | 6 | 8 |
| $-2 \cdot \text{relu}(-3 + x)$ | 0 | 0 | 0 | 0 | −2 | −4 |
| **Sum** | **0** | **0** | **2** | **4** | **4** | **4** |

### Exercise: `ramp_from_relus`

Find two units whose sum is 0 up to `start`, is `height` from `end` on, and is straight in between. `start` is less than `end`, and `height` may be negative.

Return their parameters as `w, b, c`: three arrays of shape `(2,)`, so that the first unit is `c[0] * relu(b[0] + w[0] * x)`. There are many right answers, and any of them will pass.
"""

# %% tags=["exercise"]
from descentlab_reference.relu import ramp_from_relus

# %% [markdown]
r"""
Now the sliders move the target, and your two functions follow it. **What happens to the two pieces as you make the ramp narrower?**
"""

# %%
ramp_by_formula(relu, ramp_from_relus)

# %% [markdown]
r"""
They grow steep, and the small ramp is the difference of two large numbers. But it is always exact.

Hard sigmoids can follow any continuous curve as closely as we like, and two ReLUs make a hard sigmoid. So ReLUs can do it too, with at most twice as many units.

## Activation functions

Here are the two models, side by side:

$$y = b_\text{out} + c^\top \sigma(b + Wx) \qquad\qquad y = b_\text{out} + c^\top \text{relu}(b + Wx)$$

They differ only in the function that turns $r$ into $a$. It is called the **activation function**, and choosing it is one more hyperparameter.

### Question: `no_activation`

If simpler is better, why not drop it altogether, and let $a = r$? Take 100 such units on 56 features. What could that model do?

- **a.** Exactly what the linear model can, and no more.
- **b.** More than the linear model, since it has about 100 times as many parameters.
- **c.** Follow any curve with up to 100 corners.
- **d.** Nothing, because no slope could get back to `W`.
"""

# %% tags=["question"]
"no_activation"

# %% [markdown]
r"""
To compare activations we want one model that takes any of them. The units sit between the features and the prediction, where the data never shows what they should be. So they are called *hidden*, and that gives the next function its name.

### Exercise: `predict_hidden`

Return the model's predictions, with shape `(examples,)`. The other shapes are as in lesson 06. `activation` is a function, such as `relu` or `sigmoid`, that works on every entry of an array. Apply it to each unit's $r$, and not to the prediction.

The set-up cell has imported `affine(X, W, b)`.
"""

# %% tags=["exercise"]
from descentlab_reference.relu import predict_hidden

# %% [markdown]
r"""
## The way back

Of the four links in lesson 06's chain, only one has changed: the slope from $r$ to $a$. This time it needs no calculus. The flat side has slope 0, and the rising side has slope 1.

At the corner itself there is no single slope. An $r$ of exactly 0 is rare, so we simply choose 0 there.

### Exercise: `relu_slope`

Return 1 for each entry of `r` that is above 0, and 0 for the others, in an array of the same shape.

A comparison such as `a < 5` gives an array of `True` and `False`, and in arithmetic those count as 1 and 0. To turn them into real numbers, use `.astype(float)`, or `.astype(a.dtype)` for the same kind of number that `a` holds.
"""

# %% tags=["exercise"]
from descentlab_reference.relu import relu_slope

# %%
plot_activations({"sigmoid": (sigmoid, sigmoid_slope), "ReLU": (relu, relu_slope)})

# %% [markdown]
r"""
On the way back, the picture on the right is what each slope gets multiplied by. The sigmoid always muffles it. A ReLU is a gate: when it is open, the whole slope passes, however large $r$ is. When it is shut, nothing does.

### Exercise: `hidden_gradient`

Copy the body of your `sigmoid_gradient` from lesson 06, and make it work for any activation. `activation(R)` gives the units' outputs, and `slope(R)` gives the activation's slopes. As before, return the slopes of the MAE as `dW, db, dc, db_out`.

Little should need to change: just each line that knows about sigmoids. The set-up cell has imported `affine`, `mae_slope(predictions, labels)` and `affine_gradient(X, dR)`.
"""

# %% tags=["exercise"]
from descentlab_reference.relu import hidden_gradient

# %% [markdown]
r"""
## A fair race

The lecture prefers ReLU. We need not take that on trust. The data and `score` are as in lesson 06.
"""

# %%
riders = data.riders().until("2015-12-31")
known = riders.counts[56:-365]  # the training labels, in thousands
mean, std = known.mean(), known.std()
windows, labels = make_windows(standardise(riders.counts, known).astype(np.float32), 56)
X_train, labels_train, X_validation, labels_validation = split_in_time(windows, labels, 365)


def score(predict):
    on_train = mae(predict(X_train), labels_train)
    on_validation = mae(predict(X_validation), labels_validation)
    return std * on_train, std * on_validation


# %% [markdown]
r"""
Each run trains 10 units in lesson 06's way: long steps first, then a quarter as many short ones to settle. The learning rate that we name is that of the long steps.
"""


# %%
def run(activation, slope, rate, steps, seed):
    """Returns the trained (W, b, c, b_out)."""

    def gradient(theta):
        W, b, c, b_out = unpack(theta, 56, 10)
        return pack(*hidden_gradient(X_train, labels_train, W, b, c, b_out, activation, slope))

    theta = pack(*random_start(56, 10, np.random.default_rng(seed))).astype(np.float32)
    theta = gradient_descent(watch_steps(gradient, steps), theta, rate, steps)[-1]
    theta = gradient_descent(gradient, theta, rate / 10, steps // 4)[-1]  # // rounds down
    return unpack(theta, 56, 10)


def forecaster(parameters, activation):
    return lambda X: predict_hidden(X, *parameters, activation)


# %% [markdown]
r"""
One run each would prove little, for two reasons. A learning rate that suits one activation may not suit the other. And a random start can be lucky. So both get the same four rates, the same three seeds, and the same 250 steps. We compare the *training* loss, because the question is which one descends faster.

**Predict: will one of them win at every rate?**
"""

# %%
trial = random_start(56, 10, np.random.default_rng(0))
warn_of_loops(hidden_gradient, X_train, labels_train, *trial, relu, relu_slope)

race = {}  # each training MAE, under (activation, rate, seed)
for rate in watch([0.03, 0.1, 0.3, 1.0], 4, "rate"):
    for seed in range(3):
        with_sigmoid = run(sigmoid, sigmoid_slope, rate, 200, seed)
        with_relu = run(relu, relu_slope, rate, 200, seed)
        race["sigmoid", rate, seed] = score(forecaster(with_sigmoid, sigmoid))[0]
        race["ReLU", rate, seed] = score(forecaster(with_relu, relu))[0]
plot_race(race)

# %% [markdown]
r"""
Each dot is one run. A gap between the colours means something only if it is larger than the spread within a colour.

### In your own words

One friend tries only the rate 1, and says "the sigmoid is far better". Another tries only 0.03, and says "ReLU is better". What would *you* report, and what makes your comparison fairer than theirs? Name one thing that this experiment does not show. Three or four sentences are enough.
"""

# %% [markdown] tags=["written"] name="what_the_race_shows" points=2
r"""
At its own best rate, ReLU reaches a training MAE of about 1.0 in 250 steps and the sigmoid a little more, so ReLU is ahead, but only by several per cent. That is fairer because each activation gets the rate that suits it, and three seeds show how much of a gap luck could make. ReLU is also the first to break down when the rate is too high. The race does not show which is better on unseen days, after longer training, or with more units.

**Marking guide.** 1 point: compares each activation at its own best rate, and weighs the gap against the spread over seeds. 1 point: names a real limit, such as training loss only, one series, one size of model, few steps or few seeds.
"""

# %% [markdown]
r"""
That was a sprint, and with each at its best rate, ReLU won it narrowly. Here is ReLU at its best rate over lesson 06's full distance of 2,500 steps, where ten sigmoids reached about 0.86 in training and 1.1 in validation.
"""

# %%
final = run(relu, relu_slope, 0.3, 2000, seed=0)
w_linear, b_linear = fit_linear(X_train, labels_train, 0.01, 1500)
scores = {}
scores["Same as yesterday"] = score(lambda X: X[:, -1])
scores["Same day last week"] = score(lambda X: X[:, -7])
scores["Linear"] = score(lambda X: predict_linear(X, w_linear, b_linear))
scores["10 ReLU"] = score(forecaster(final, relu))
Table(["MAE, thousand riders", "train", "validation"], scores)

# %% [markdown]
r"""
ReLU keeps its lead on the training days, at about 0.8. In validation there is no clear winner: try a few other seeds, and you will see that figure move by about 0.1. Descending faster is not the same as forecasting better.

So with one row of units, ReLU is a little quicker to train and a little touchier. Its open gate matters more in lesson 09, where a slope must pass through several activations in turn. A quarter of a quarter of a quarter is very little.

## Dead units

What went wrong for ReLU at the rate 1? A sigmoid's output cannot pass 1, but a ReLU's has no limit, so long steps swing its predictions wildly. They can also do lasting harm: one step may throw a unit so far that its $r$ is negative for *every* example. That unit gives 0 whatever it is shown, and we call it **dead**.

| `R` | Unit 1 | Unit 2 | Unit 3 |
|---|---|---|---|
| Example 1 | −8 | −4.5 | 0 |
| Example 2 | −7 | −3.5 | −1 |
| Example 3 | −3 | 0.5 | −5 |
| | dead | alive | dead |

### Exercise: `dead_units`

Return an array of shape `(units,)` that is `True` for each ReLU unit whose output is 0 on every example of `X`, and `False` for the others.

`np.all(table, axis=...)` asks whether all the entries along an axis are `True`, and takes `axis` just as `np.sum` does.
"""

# %% tags=["exercise"]
from descentlab_reference.relu import dead_units

# %% [markdown]
r"""
Take a roll call after five short runs at the rate 1.
"""

# %%
rough, counts = [], []
for seed in range(5):
    W, b, c, b_out = run(relu, relu_slope, 1.0, 60, seed)
    rough.append((W, b, c, b_out))
    counts.append(np.sum(dead_units(X_train, W, b)))
    print(f"Seed {seed}: {counts[-1]} of 10 units are dead")

# %% [markdown]
r"""
Look inside the worst of them, beside the model that you trained at the rate 0.3. Each bar runs from a unit's lowest $r$ to its highest, over all the training examples.
"""

# %%
damaged = rough[np.argmax(counts)]
ranges = {}
W, b, c, b_out = final
ranges["Rate 0.3"] = affine(X_train, W, b), dead_units(X_train, W, b)
W, b, c, b_out = damaged
ranges["Rate 1"] = affine(X_train, W, b), dead_units(X_train, W, b)
plot_unit_ranges(ranges)

# %% [markdown]
r"""
A healthy unit's bar crosses 0: it is on for some days and off for others, which is how it makes a bend. A dead unit's bar lies wholly on the flat side.

### Question: `will_it_wake`

You notice a dead unit, and go on training with gradient descent on the same examples. What will bring it back?

- **a.** A much smaller learning rate, and patience.
- **b.** A much larger learning rate, to throw it back.
- **c.** Nothing: its parameters will never change again.
- **d.** It will wake by itself, once the other units have changed the errors enough.
"""

# %% tags=["question"]
"will_it_wake"

# %% [markdown]
r"""
Now test your answer. Here are the slopes that your `hidden_gradient` gives each unit of that damaged model.
"""

# %%
W, b, c, b_out = damaged
dW, db, dc, db_out = hidden_gradient(X_train, labels_train, W, b, c, b_out, relu, relu_slope)
dead = dead_units(X_train, W, b)
slopes = {}
for i in range(10):
    slopes[f"Unit {i + 1}"] = "dead" if dead[i] else "", np.abs(dW[i]).max(), db[i], dc[i]
Table(["", "", "largest size in dW", "db", "dc"], slopes, digits=6)

# %% [markdown]
r"""
A dead unit's slopes are not just small. They are exactly 0, so no learning rate can move it. We go on computing that unit at every step, and it adds nothing to any prediction.
"""

# %% [markdown] tags=["terms"]
r"""
## What you learned

- Two **ReLUs** make a hard sigmoid, so ReLUs can follow any curve that sigmoids can.
- The **activation function** is where a model bends. Changing it changes one line forward and one line back.
- To compare two methods, give each its own best learning rate, and run several seeds.
- Too high a rate can leave ReLU units **dead**. Descent cannot revive them, so prevention is the cure.

| English | 繁體中文 | Meaning |
|---|---|---|
| rectified linear unit (ReLU) | 修正線性單元 | The function max(0, r), or a unit that uses it |
| activation function | 激勵函數 | The function that turns a unit's r into its output a |
| dead unit | 死亡單元 | A ReLU unit that gives 0 for every example |
"""

# %% [markdown]
r"""
You have spent some time watching progress bars, and this was only 10 units. The lecture goes on to 100 and 1,000. The trouble is that each step reads more than 5,000 examples, only to move a little way. Would a few dozen examples not point in roughly the same direction?

**Next: [08 · Batches and epochs](08_batches_and_epochs.ipynb)**
"""
