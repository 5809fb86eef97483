# %% [markdown]
r"""
# 06 · All the parameters

**A weight buried inside a sigmoid never touches the prediction. How can it know which way to move?**

In lesson 05 only the output's parameters were trained, while `W` and `b` stayed where the dice left them. Today they all learn, which is a job for step 3, **optimisation**.

You will build a gradient for the whole model, and a tool that tells you whether it is right. This is the steepest lesson of the course. Allow about 75 minutes.
"""

# %%
import numpy as np

from descentlab import data
from descentlab.explorers.follow_a_nudge import follow_a_nudge
from descentlab.loops import warn_of_loops
from descentlab.plots.gradients import plot_gradient_check, plot_progress
from descentlab.suspects import suspects
from descentlab.tables import Table
from descentlab.training import watch_steps
from descentlab_checks.lesson import Lesson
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
from descentlab_reference.matrix_form import affine, predict_sigmoids
from descentlab_reference.sigmoids import sigmoid

lesson = Lesson("06_all_parameters", globals())

# %% [markdown]
r"""
## Follow a nudge

Here is the smallest model of our kind: one example, one feature, one unit. The weight $w$ sets $r$, which sets $a$, which sets the prediction $y$, which sets the loss $L$. Each panel is one link of that chain. The sign Δ means "the change in".

**Nudge $w$, and watch the change travel from left to right. Then move the bias until a nudge hardly reaches the loss at all.**
"""

# %%
follow_a_nudge()

# %% [markdown]
r"""
So the buried weight does move the loss. Descent needs to know by how much, for every parameter. First, let us get them all into one place.

## One long vector

The model is $y = b_\text{out} + c^\top \sigma(b + Wx)$. Its parameters come in four pieces, but `gradient_descent` walks with a single array. So we lay the pieces end to end, and call the result $\theta$ ("theta"):

$$W = \begin{bmatrix} 11 & 12 & 13 \\ 21 & 22 & 23 \end{bmatrix} \quad b = \begin{bmatrix} 1 \\ 2 \end{bmatrix} \quad c = \begin{bmatrix} 5 \\ 6 \end{bmatrix} \quad b_\text{out} = 9$$

$$\theta = [\,\underbrace{11, 12, 13, 21, 22, 23}_{W},\ \underbrace{1, 2}_{b},\ \underbrace{5, 6}_{c},\ 9\,]$$

### Exercise: `pack`

Return a NumPy array with one axis that holds every parameter exactly once. **The order is yours to choose**: `W` by rows or by columns, first or last.

`table.ravel()` lays a table out row after row. `np.concatenate([first, second])` joins any number of arrays or lists end to end, but it will not take a bare number.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import pack

# %% [markdown]
r"""
### Exercise: `unpack`

Undo *your own* `pack`. Given `theta` and the model's two sizes, return `W, b, c, b_out`, in that order. `W` has shape `(units, features)`, `b` and `c` have shape `(units,)`, and `b_out` is a single number.

Slices cut `theta` into pieces, and `.reshape(rows, columns)` undoes `.ravel()`.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import unpack

# %% [markdown]
r"""
Now the loss is a function of one vector, $L(\theta)$. Its gradient $g$ lists the slope along each entry, and is written with the sign $\nabla$ ("nabla"). The update is lesson 02's, unchanged. It begins at a start $\theta^0$, where the raised number counts steps and is not a power:

$$g = \nabla L(\theta^0) = \begin{bmatrix} \partial L / \partial \theta_1 \\ \partial L / \partial \theta_2 \\ \vdots \end{bmatrix} \qquad\qquad \theta^1 = \theta^0 - \eta \, g$$

## The slow way: measure it

All that we lack is $g$, and a slope can always be measured. Move entry $k$ of $\theta$ up by $h$ and then down by $h$, with every other entry still:

$$g_k \approx \frac{L(\theta \text{ with } \theta_k + h) - L(\theta \text{ with } \theta_k - h)}{2h}$$

Take $L = \theta_1 \theta_2$ at $\theta = [2, 5]$, with $h = 0.1$. Then $g_1 = (2.1 \times 5 - 1.9 \times 5) / 0.2 = 5$, and in the same way $g_2 = 2$.

### Exercise: `measure_gradient`

`loss` is a function that takes a whole vector like `theta`, and returns one number. Return the measured slope along each entry, in an array of `theta`'s shape. Leave `theta` as it was.

Take care: `theta` may be an array of whole numbers. Such an array, and any copy of it, cuts the fraction off whatever you store in it. `theta.astype(float)` makes a copy that keeps fractions.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import measure_gradient

# %% [markdown]
r"""
Measuring works, but 10 units on 56 days have 581 parameters, so it would run the model 1,162 times for every step. We will keep it as a judge, and find a quicker way to train.

## The quick way: the chain rule

Go back to the explorer's model, with $x = 2$, $w = 0.5$, $b = -1$, $c = 6$, $b_\text{out} = 1$ and the label $\hat y = 9$. Each link multiplies a small nudge by its own slope, like a row of gears:

| Link | Its value | Its slope | Why |
|---|---|---|---|
| $r = b + wx$ | 0 | **2** | a line in $w$, with slope $x$ |
| $a = \sigma(r)$ | 0.5 | **0.25** | see below |
| $y = b_\text{out} + ca$ | 4 | **6** | a line in $a$, with slope $c$ |
| $L = \lvert y - \hat y \rvert$ | 5 | **−1** | the sign of the error, as in `mae_slope` |

This is lesson 02's chain rule, with four links in place of two:

$$\frac{\partial L}{\partial w} = \frac{\partial r}{\partial w} \cdot \frac{\partial a}{\partial r} \cdot \frac{\partial y}{\partial a} \cdot \frac{\partial L}{\partial y} = 2 \times 0.25 \times 6 \times (-1) = -3$$
"""

# %% [markdown]
r"""
### The sigmoid's slope

Only that link is new. Differentiate $a = (1 + e^{-r})^{-1}$, and split the result into two fractions:

$$\frac{da}{dr} = \frac{e^{-r}}{(1 + e^{-r})^2} = \frac{1}{1 + e^{-r}} \cdot \frac{e^{-r}}{1 + e^{-r}} = a \, (1 - a)$$

The first fraction is $a$ itself. The two fractions add up to 1, so the second is $1 - a$. At $r = 0$ we have $a = 0.5$, and the slope is $0.5 \times 0.5 = 0.25$.

### Exercise: `sigmoid_slope`

Return the sigmoid's slope at every entry of `r`, an array of any shape. You are given $r$, not $a$. It must not overflow when $r$ is far from 0. The set-up cell has imported `sigmoid`, which never does.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import sigmoid_slope

# %% [markdown]
r"""
Your function now draws the green tangent. **How small must the nudge be before the chain rule and the measurement agree?**
"""

# %%
follow_a_nudge(sigmoid_slope)

# %% [markdown]
r"""
The chain rule also explains what the bias did: far from $r = 0$ the sigmoid is nearly flat, and one tiny factor makes the whole product tiny. The unit is then **saturated**, and its weight hardly learns.

### Question: `follow_the_chain`

Try one on paper. The model is the same, but now $x = 3$, $w = 1$, $b = -3$, $c = -2$, $b_\text{out} = 5$, and the label is 1. What is $\partial L / \partial w$?

- **a.** 1.5
- **b.** −0.5
- **c.** −1.5
- **d.** −3
"""

# %% tags=["question"]
"follow_the_chain"

# %% [markdown]
r"""
## Work backwards, and share

The explorer's model has four parameters, and so four chains. Here they are, from the loss backwards:

| Parameter | $y \to L$ | $a \to y$ | $r \to a$ | Its own link | Slope |
|---|---|---|---|---|---|
| $b_\text{out}$ | −1 | | | 1 | −1 |
| $c$ | −1 | | | $a$ = 0.5 | −0.5 |
| $b$ | −1 | $c$ = 6 | 0.25 | 1 | −1.5 |
| $w$ | −1 | $c$ = 6 | 0.25 | $x$ = 2 | −3 |

They share most of their links. So start at the loss and carry one running product back: −1 at $y$, then −6 at $a$, then −1.5 at $r$. Each parameter takes the product as it passes, and multiplies by its own link.

Computing $r$, $a$ and $y$ is the **forward pass**. Carrying the slopes back is the **backward pass**, or **backpropagation**. One of each gives every slope, however many parameters there are.
"""

# %% [markdown]
r"""
## Many units, many examples

**Many units.** Each has its own chain, so the running product at $r$ becomes a table: `dR[n, i]` is the slope of the loss for unit $i$'s $r$ on example $n$.

**Many examples.** Every example uses the same weights, so the effects of a nudge add up over them. Weight $W_{ij}$ multiplies feature $j$ on its way into unit $i$:

$$\frac{\partial L}{\partial W_{ij}} = \sum_n \texttt{dR}[n, i] \; \texttt{X}[n, j] \qquad\qquad \frac{\partial L}{\partial b_i} = \sum_n \texttt{dR}[n, i]$$
"""

# %% [markdown]
r"""
This is lesson 03's `linear_gradient`, once for each unit. With one unit:

| | `dR[:, 0]` | Feature 1 | Feature 2 | Feature 3 |
|---|---|---|---|---|
| Example 1 | 0.5 | 1 | 2 | 3 |
| Example 2 | −1 | 4 | 5 | 6 |
| **Slopes** | `db[0]` = −0.5 | `dW[0, 0]` = −3.5 | `dW[0, 1]` = −4 | `dW[0, 2]` = −4.5 |

A second unit would bring a second *column* of `dR`, and get a second *row* of `dW`.

### Exercise: `affine_gradient`

`X` is `(examples, features)` and `dR` is `(examples, units)`. Return `dW, db`, with the shapes of `W` and `b`: `(units, features)` and `(units,)`. Add up and do not average, since the MAE's $1/N$ is already inside `dR`.

Training will call this thousands of times, so look for a way with `@`. Let the shapes guide you.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import affine_gradient

# %% [markdown]
r"""
You now have every link. The forward pass is lesson 05's: `R` from `affine(X, W, b)`, then `A`, then `predictions`. Keep all three.

On the way back, a `d` in front of a name means "the slope of the loss for this". **It always has the shape of the thing it is named after.**

| Backward | Shape | What it is |
|---|---|---|
| `d_predictions` | `(examples,)` | $d_n$, from `mae_slope(predictions, labels)` |
| `db_out` | a number | $\sum_n d_n$ |
| `dc` | `(units,)` | entry $i$ is $\sum_n d_n \, a_{ni}$ |
| `dA` | `(examples, units)` | entry $n, i$ is $d_n \, c_i$ |
| `dR` | `(examples, units)` | each entry of `dA`, times the sigmoid's slope at its own $r$ |
| `dW`, `db` | `(units, features)`, `(units,)` | your last exercise |
"""

# %% [markdown]
r"""
Here are `dc` and `dA` for two examples and three units, with $c = [6, -2, 4]$:

| | $d_n$ | Its row of `A` | Its row of `dA`: $d_n$ times $c$ |
|---|---|---|---|
| Example 1 | 0.5 | 0.5, 0.2, 0.9 | 3, −1, 2 |
| Example 2 | −0.5 | 0.1, 0.8, 0.7 | −3, 1, −2 |

`dc` **adds up** over the examples, as `dW` did. Its first entry is $0.5 \times 0.5 - 0.5 \times 0.1 = 0.2$, and the others are −0.3 and 0.1.

`dA` adds up nothing. It is a **times table**: a column times a row. Lesson 00 showed how `[:, None]` stands an array up as a column.

### Exercise: `sigmoid_gradient`

Write the forward pass, and then the backward table, about a line for each row. Return the slopes of the MAE as `dW, db, dc, db_out`. The set-up cell has imported `affine`, `sigmoid` and `mae_slope`, and you can call your own functions from above.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import sigmoid_gradient

# %% [markdown]
r"""
*This is a good place for a break. When you come back, run the notebook from the top.*

## Trust, but measure

Outside a course there is no check cell, and a wrong gradient raises no error. It just trains badly. So people test the quick way against the slow way, on a model small enough to measure. This is a **gradient check**.

First, lesson 05's riders and its `score`. This time we store the data as `float32`: numbers with 7 digits in place of 16, which is plenty for training, and quicker.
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
Our small model has 2 units, 3 features and 9 examples. A star spreads a tuple out into separate arguments: `f(*pair)` means `f(pair[0], pair[1])`. It saves naming the four pieces again and again.
"""

# %%
X_few, labels_few = X_train[:9, -3:], labels_train[:9]
W_small = np.array([[0.5, -1, 0.8], [-0.3, 0.6, 1.2]])
small = W_small, np.array([0.2, -0.4]), np.array([3, -2.0]), 0.5  # W, b, c, b_out


def small_loss(theta):
    W, b, c, b_out = unpack(theta, 3, 2)
    return mae(predict_sigmoids(X_few, W, b, c, b_out), labels_few)


measured = unpack(measure_gradient(small_loss, pack(*small), 0.000001), 3, 2)
computed = sigmoid_gradient(X_few, labels_few, *small)
gap = np.abs(pack(*computed) - pack(*measured)).max()
print(f"The largest gap between the two ways is {gap:.10f}")

# %% [markdown]
r"""
They agree. Now for a hunt. `suspects` makes four copies of your gradient function, and plants a bug in three of them. In each panel, a mark is one parameter. If its slope is right, it lies on the diagonal.
"""

# %%
copies = suspects(sigmoid_gradient)
claims = {}
for name in copies:
    claims[name] = copies[name](X_few, labels_few, *small)
plot_gradient_check(measured, claims)

# %% [markdown]
r"""
*Which* slopes are wrong tells you where on the way back to look.

### Question: `who_left_out_c`

One suspect forgot to multiply by $c$ when it carried the slopes from $y$ back to $a$. Which one?

- **a.** Suspect A
- **b.** Suspect B
- **c.** Suspect C
- **d.** Suspect D
"""

# %% tags=["question"]
"who_left_out_c"

# %% [markdown]
r"""
## Where to start

To descend, unpack $\theta$, find the slopes, and pack them in the same order. `watch_steps` only adds a progress bar, and stops with an explanation if training diverges.
"""


# %%
def descend(theta, units, learning_rate, steps):
    """Returns the path: a row for each theta."""

    def gradient(theta):
        W, b, c, b_out = unpack(theta, 56, units)
        return pack(*sigmoid_gradient(X_train, labels_train, W, b, c, b_out))

    theta = theta.astype(np.float32)
    return gradient_descent(watch_steps(gradient, steps), theta, learning_rate, steps)


# %% [markdown]
r"""
The linear model started from all zeros, and did well. Let us try that with three units. **Before you run the cell, guess how the three will share out the work.**
"""

# %%
zeros = np.zeros((3, 56)), np.zeros(3), np.zeros(3), 0.0
warn_of_loops(sigmoid_gradient, X_train, labels_train, *zeros)  # speaks up if this will be slow

path = descend(pack(*zeros), 3, 0.05, 200)
W, b, c, b_out = unpack(path[-1], 56, 3)
alike = {}
for i in range(3):
    alike[f"Unit {i + 1}"] = W[i][-7], W[i][-1], b[i], c[i]
Table(["", "weight for a week ago", "weight for yesterday", "b", "c"], alike, digits=4)

# %% [markdown]
r"""
They all learned the same thing, so we paid for three units and got one. This is called **symmetry**.

### In your own words

Use the backward pass to explain why units that start out the same stay the same, however long you train. Would it help to start every parameter at 0.5 instead of 0? Two to four sentences are enough.
"""

# %% [markdown] tags=["written"] name="why_units_stay_alike" points=2
r"""
Units with the same weights and bias have the same r and a on every example, and with the same c they are also handed the same slopes on the way back. So each update changes them by the same amount, and after it they are still the same, which repeats at every step. Starting at 0.5 would not help: the trouble is that they are equal, not that they are zero.

**Marking guide.** 1 point: equal parameters give equal values forward and equal slopes backward, so the updates are equal too. 1 point: any shared starting value fails in the same way; the units must start out different. "The gradient is zero" does not earn the first point, since the table shows that the weights moved.
"""

# %% [markdown]
r"""
Choosing the start is called **initialisation**, and the cure for symmetry is to choose at random. Lesson 05's dice were a *generator*, which we always call `rng`. `np.random.default_rng(0)` makes one from the **seed** 0, and the same seed gives the same numbers, so an experiment can be repeated. `rng.normal(mean, std, shape)` draws from a bell curve.

How large should the weights be? Each $r$ adds up 56 random terms. They partly cancel, so the sum is not 56 times as large as one, but $\sqrt{56} \approx 7.5$ times. That would still saturate most units before the first step, so we divide the weights by $\sqrt{56}$. The same goes for `c`, whose sum has a term for each unit.

### Exercise: `random_start`

Return `W, b, c, b_out`, in their usual shapes. Draw every entry of `W` and `c` from a bell curve with mean 0, using the `rng` that is passed in. The standard deviation is $1/\sqrt{\text{features}}$ for `W`, and $1/\sqrt{\text{units}}$ for `c`. Start `b_out`, and every entry of `b`, at 0. The order of the draws does not matter.
"""

# %% tags=["exercise"]
from descentlab_reference.all_parameters import random_start

# %% [markdown]
r"""
## Your functions, on the real job

Ten units, and all 581 parameters learning. We take 2,000 long steps to cover ground. The MAE's slope does not fade near the bottom, so those steps keep bouncing across the valley. Then we take 500 short ones to settle. `forecaster` turns a $\theta$ into a function that `score` can take.

**Will it get below the linear model?**
"""


# %%
def forecaster(theta):
    W, b, c, b_out = unpack(theta, 56, 10)
    return lambda X: predict_sigmoids(X, W, b, c, b_out)


start = pack(*random_start(56, 10, np.random.default_rng(0)))
bouncing = descend(start, 10, 0.3, 2000)
settling = descend(bouncing[-1], 10, 0.03, 500)
path = np.concatenate([bouncing, settling[1:]])
networks = [forecaster(theta) for theta in path[::25]]  # [::25] takes every 25th

# %%
w_linear, b_linear = fit_linear(X_train, labels_train, 0.01, 1500)
scores = {}
scores["Same as yesterday"] = score(lambda X: X[:, -1])
scores["Same day last week"] = score(lambda X: X[:, -7])
scores["Linear"] = score(lambda X: predict_linear(X, w_linear, b_linear))
scores["10 sigmoids, all trained"] = score(networks[-1])
Table(["MAE, thousand riders", "train", "validation"], scores)

# %% [markdown]
r"""
It **beats the linear model in both columns**. In lesson 05, ten random units could not even beat "same day last week". These ten began as noise too, and your backward pass taught them what to look for.

Here is the way down. The long steps look poor to the end, yet they carry the model along the valley. As soon as the steps shorten, it drops to the floor.
"""

# %%
progress = [score(network)[0] for network in networks]
plot_progress(progress, every=25, slower_from=2000, to_beat=scores["Linear"][0])

# %% [markdown] tags=["terms"]
r"""
## What you learned

- Pack every parameter into one vector $\theta$, and descent is the same as ever: $\theta^1 = \theta^0 - \eta \, \nabla L(\theta^0)$.
- Slopes **multiply** along a chain, and **add** over the examples. Going backwards shares the work, so one pass gives them all.
- Measuring is too slow to train with, and just right for checking.
- Start the weights random, so that units differ, and small, so that they do not saturate.

| English | 繁體中文 | Meaning |
|---|---|---|
| parameter vector (θ) | 參數向量 | All of a model's parameters, laid end to end |
| forward pass | 前向傳播 | Computing from the features to the prediction |
| backpropagation (backward pass) | 反向傳播 | Carrying slopes from the loss back to every parameter |
| gradient check | 梯度檢查 | Comparing computed slopes with measured ones |
| saturation | 飽和 | A unit's being on a flat end of its sigmoid, where it hardly learns |
| symmetry | 對稱性 | Units that start alike get the same updates, and stay alike |
| initialisation | 初始化 | Choosing the parameters that training starts from |
| seed | 亂數種子 | The number that fixes what a random generator will draw |
"""

# %% [markdown]
r"""
Look once more at the sigmoid's link in the chain. At its very best, the sigmoid passes on a quarter of the slope that reaches it, and on its flat ends next to nothing. Is there a building block that passes on all of it?

**Next: [07 · ReLU](07_relu.ipynb)**
"""
