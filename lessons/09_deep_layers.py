# %% [markdown]
r"""
# 09 · Deep layers

**What if the units' outputs became the features of more units?**

Your network turns 56 days into 100 activations, and adds those up. But the activations are just numbers that describe an example, as features are. Nothing stops us from handing them to another layer, and then another.

This lesson changes step 1, the **function**, one last time. You will write a network of any depth, with its gradient, and lesson 08's `train` will train it unchanged. Then you will test a question that the lecture leaves open: why go deep, and not just wide? Allow about 75 minutes.
"""

# %%
from functools import partial

import numpy as np

from descentlab import data
from descentlab.explorers.depth import folding
from descentlab.plots.layers import plot_layer_spreads
from descentlab.tables import Table
from descentlab.training import watch
from descentlab_checks.lesson import Lesson
from descentlab_reference.all_parameters import affine_gradient, measure_gradient, sigmoid_slope
from descentlab_reference.batches_and_epochs import train
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.linear_model import mae_slope, make_windows, split_in_time, standardise
from descentlab_reference.matrix_form import affine
from descentlab_reference.relu import relu, relu_slope
from descentlab_reference.sigmoids import sigmoid

lesson = Lesson("09_deep_layers", globals())

# %% [markdown]
r"""
## Folding

Start with one feature, between 0 and 1, and two ReLUs. Together they can make a *fold*: a line that climbs to 1 at a crease, then comes back down to 0. Below, every layer is one such fold, applied to whatever the layer before it gave out.

Before you add a layer, guess how many straight pieces there will be. **Then match the green zigzag.**
"""

# %%
folding()

# %% [markdown]
r"""
It is like folding a strip of paper. The first fold lays two stretches of $x$ on top of each other, so the next crease goes through both at once. Each layer *doubles* the pieces.

In a single layer, each new unit adds just one corner. For 1,024 pieces, one layer needs about 1,024 units, where ten layers need 20. But the teeth all move together, so depth is a bargain only when a pattern repeats.

The usual names are grander than the thing. A unit is a **neuron**, and a row of units that share their inputs is a **hidden layer**. Layers that feed one another make a **neural network**, which ends in an **output layer** with no activation. With many hidden layers, it is **deep learning**.

## One rule for every layer

Until now the output had its own symbols, $c$ and $b_\text{out}$. But $b_\text{out} + c^\top a$ is just a layer with one unit: $c$ is the only row of its $W$. So from here on, a network is a list of pairs `(W, b)`, and a list of **sizes** describes it. Here is `[2, 3, 1]`:

| Layer | Its features | Its units | `W` | `b` | Parameters |
|---|---|---|---|---|---|
| 0, hidden | 2 | 3 | `(3, 2)` | `(3,)` | 6 + 3 |
| 1, output | 3 | 1 | `(1, 3)` | `(1,)` | 3 + 1 |

That makes 13 parameters. Each layer's units are the next layer's features, so layer `k` has `sizes[k]` features and `sizes[k + 1]` units.

### Exercise: `network_size`

Return the number of parameters, weights and biases together, as an `int`. `sizes` is a list of two or more whole numbers, and ends in 1. With no hidden layer, as in `[56, 1]`, the network is lesson 03's linear model.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import network_size

# %% [markdown]
r"""
`train` wants all the parameters in one vector, $\theta$. In lesson 06 you could choose its order. Now four functions must agree on it, so we fix it: **layer by layer, and in each layer first `W`, row by row, then `b`.** For `[2, 3, 1]`:

| Places in `theta` | 0, 1 | 2, 3 | 4, 5 | 6, 7, 8 | 9, 10, 11 | 12 |
|---|---|---|---|---|---|---|
| Layer | 0 | 0 | 0 | 0 | 1 | 1 |
| Holds | `W[0]` | `W[1]` | `W[2]` | `b` | `W[0]` | `b` |

### Exercise: `as_layers`

Cut `theta` up in that order. Return a list with a pair `(W, b)` for each layer, first layer first. `W` has shape `(units, features)` and `b` has shape `(units,)`, in the output layer too. `theta` has exactly the right length.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import as_layers

# %% [markdown]
r"""
## Forward

Call what layer $k$ is given $A_k$, and the sums it makes $R_k$. Each has a row for every example. With $\sigma$ for the activation function, the forward pass is lesson 05's layer, repeated:

$$A_0 = X, \qquad R_k = A_k W_k^\top + b_k, \qquad A_{k+1} = \sigma(R_k)$$

The last $R$ is the prediction. It gets no activation, since it must be free to be any number. Here is $x = 2$ going through the thinnest deep network there is, `[1, 1, 1, 1]`, with ReLU:

| Layer $k$ | $w$ | $b$ | Given, $a_k$ | Sum, $r_k$ |
|---|---|---|---|---|
| 0 | 3 | −4 | 2 | 3 × 2 − 4 = 2 |
| 1 | 4 | −3 | relu(2) = 2 | 4 × 2 − 3 = 5 |
| 2 | 0.5 | 0 | relu(5) = 5 | 0.5 × 5 = **2.5** |

The gradient will need both of the last two columns, so we keep them.

### Exercise: `forward`

Return two lists, `inputs, sums`, each with one entry for every layer in `layers`. `inputs[k]` is $A_k$, so `inputs[0]` is `X`. `sums[k]` is $R_k$, of shape `(examples, units)`, so the last is `(examples, 1)`.

`activation` is a function, such as `relu`. Lesson 05's `affine(X, W, b)` is ready to use, and `for W, b in layers:` takes the pairs apart for you.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import forward

# %% [markdown]
r"""
The folds were a real network. Here they are again, computed by your `forward`. **With four layers and both creases at 0.5, follow $x = 0.2$ and then $x = 0.8$. After which layer can the network no longer tell them apart?**
"""

# %%
folding(forward, relu)

# %% [markdown]
r"""
After the very first. What one layer throws away, no later layer can get back.

### Exercise: `predict_network`

Return the network's predictions for `X`, as a flat array of shape `(examples,)`, even if there is only one example. `theta` and `sizes` are as in `as_layers`. Two lines are enough.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import predict_network

# %% [markdown]
r"""
## Where to start

In lesson 06 you scaled the starting weights for one hidden layer. Depth is far less forgiving, because each layer multiplies what the one before it did. To see it, we need the riders again, with the usual `score`.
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
Send every tenth example through ten untrained layers of 100 units, and measure how large the sums are in each. (`[100] * 9` is a list of nine 100s, and `+` joins lists.)

**Predict: if every weight is drawn with a standard deviation of 1, how large are the sums in the last layer? And with 0.01?**
"""

# %%
signals = {}
for scale in [1, 0.14, 0.01]:
    rng = np.random.default_rng(0)
    untrained = []
    for features in [56] + [100] * 9:
        untrained.append((rng.normal(0, scale, (100, features)), np.zeros(100)))
    _, layer_sums = forward(X_train[::10], untrained, relu)
    signals[f"weights of size {scale}"] = [np.std(R) for R in layer_sums]
plot_layer_spreads(signals, "R")

# %% [markdown]
r"""
Look at the scale on the left: the signal either explodes or vanishes, by many powers of ten. Only 0.14 keeps it level. Where does that number come from?

A unit adds up $m$ terms, one for each feature. As in lesson 06, random terms partly cancel, and it is their *squares* that add up. If the weights have standard deviation $s$, a layer multiplies the signal's mean square by $m s^2$. ReLU then sets half of the values to 0, which halves it. To come out even we need

$$\tfrac{1}{2} \, m s^2 = 1, \qquad\text{so}\qquad s = \sqrt{2 / m}$$

For $m = 100$ that is 0.14. This is the **He start**, after Kaiming He and his colleagues, who published it in 2015.

### Exercise: `he_start`

Return a starting `theta` for `sizes`, as one flat array in the order that `as_layers` reads. In every layer, the output layer too, draw the weights with `rng.normal`, with mean 0 and standard deviation $\sqrt{2/m}$, where $m$ is *that layer's* number of features. All biases are 0.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import he_start

# %% [markdown]
r"""
*This is a good place for a break. When you come back, run the notebook from the top.*

## Backward

More layers need nothing beyond lesson 06's chain rule. Take the thin network again, and say that the label is 1. The prediction, 2.5, is too high, so the MAE's slope for it is +1.

Write $dr$ for $\partial L / \partial r$. A weight's slope is its layer's $dr$ times what the layer was given. To step back a layer, multiply $dr$ by the weight it crosses, and by ReLU's slope, which is 1 here.

| Layer $k$ | $w$ | Given, $a_k$ | $dr_k$ | $dw = dr_k \times a_k$ | $db = dr_k$ |
|---|---|---|---|---|---|
| 2 | 0.5 | 5 | 1 | 5 | 1 |
| 1 | 4 | 2 | 1 × 0.5 × 1 = 0.5 | 1 | 0.5 |
| 0 | 3 | 2 | 0.5 × 4 × 1 = 2 | 4 | 2 |

Check the last row: raise $w_0$ by 0.01, and $r_0$ rises by 0.02, $r_1$ by 0.08, and the prediction by 0.04. That is a slope of 4.
"""

# %% [markdown]
r"""
With many units, each input feeds them all, so its slope is a sum over them. Take one example, and a layer of two units whose $dr$ are 2 and 1:

| Input | Its weight in unit 0 | Its weight in unit 1 | Its slope, $da$ | The sum it came from | That sum's $dr$ |
|---|---|---|---|---|---|
| 0 | 1 | 3 | 2 × 1 + 1 × 3 = 5 | 0.7: ReLU is on | 5 × 1 = 5 |
| 1 | 2 | −1 | 2 × 2 + 1 × (−1) = 3 | −0.2: ReLU is off | 3 × 0 = 0 |

Each $da$ is the row of $dr$ times one column of $W$, so together they are a matrix product.
"""

# %% [markdown]
r"""
That gives three rules, applied from the last layer to the first. In the third, $\sigma'$ is the activation function's slope.

| Rule | Formula | Shape |
|---|---|---|
| 1. This layer's slopes | $dW_k = dR_k^\top A_k$, and $db_k$ adds up the rows of $dR_k$ | those of `W` and `b` |
| 2. Back through the weights | $dA_k = dR_k \, W_k$ | that of `inputs[k]` |
| 3. Back through the activation | $dR_{k-1} = dA_k \times \sigma'(R_{k-1})$, entry by entry | that of `sums[k - 1]` |

### Exercise: `backward`

Return a list with a pair `(dW, db)` for each layer, **first layer first**. `inputs` and `sums` come from `forward`. `d_predictions`, of shape `(examples,)`, is the loss's slope for each prediction, with the $1/N$ already in it: as a column, it is the last layer's $dR$. `slope` is the function $\sigma'$. Change none of the arguments.

Rule 1 is lesson 06's `affine_gradient`, ready to use: give it a layer's input and its `dR`, and it returns the pair. Layer 0 needs only rule 1, since no layer comes before it. `reversed(range(3))` counts 2, 1, 0, and `a_list[::-1]` is a list back to front.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import backward

# %% [markdown]
r"""
### Question: `update_on_the_way`

To save a loop, someone updates each layer's `W` straight after rule 1, and then goes on to rules 2 and 3. In a network of three layers, which layers get wrong slopes?

- **a.** None, because each `dW` is found before its own `W` changes.
- **b.** Only the last layer.
- **c.** All three.
- **d.** All but the last layer.
"""

# %% tags=["question"]
"update_on_the_way"

# %% [markdown]
r"""
### Exercise: `network_gradient`

Put it all together. Return the loss's slope for every parameter, as one flat array in `theta`'s own order.

`activation` and `slope` are a pair, such as `relu` and `relu_slope`. `loss_slope(predictions, labels)` is a function like lesson 03's `mae_slope`: it takes two flat arrays and gives `d_predictions`.
"""

# %% tags=["exercise"]
from descentlab_reference.deep_layers import network_gradient

# %% [markdown]
r"""
Never trust a new gradient until you have measured it. Here is lesson 06's gradient check, on a small network with three hidden layers.
"""

# %%
small_sizes = [3, 4, 4, 4, 1]
small_theta = np.random.default_rng(3).normal(0, 1, network_size(small_sizes))
X_few, labels_few = X_train[:9, -3:], labels_train[:9]


def small_loss(theta):
    return mae(predict_network(theta, X_few, small_sizes, relu), labels_few)


measured = measure_gradient(small_loss, small_theta, 0.000001)
computed = network_gradient(
    small_theta, X_few, labels_few, small_sizes, relu, relu_slope, mae_slope
)
gap = np.abs(computed - measured).max()
print(f"The largest gap between the two ways is {gap:.10f}")

# %% [markdown]
r"""
What is left is rounding. You have now written every line of a deep network, and of the loop that trains it.

## Why deep networks use ReLU

Rule 3 multiplies by the activation's slope once for every layer. The sigmoid's slope is at most ¼, and an active ReLU's is 1. Here are eight hidden layers of 30 units, at the start of training. The gradient has $\theta$'s order, so `as_layers` cuts it up too.

**Predict: with sigmoids, which end of the network gets the smaller slopes?**
"""


# %%
def slope_sizes(activation, slope, seed):
    sizes = [56] + [30] * 8 + [1]
    theta = he_start(sizes, np.random.default_rng(seed))
    slopes = network_gradient(theta, X_train, labels_train, sizes, activation, slope, mae_slope)
    return [np.std(dW) for dW, db in as_layers(slopes, sizes)]


by_layer = {}
by_layer["ReLU"] = slope_sizes(relu, relu_slope, seed=0)
by_layer["sigmoid"] = slope_sizes(sigmoid, sigmoid_slope, seed=0)
plot_layer_spreads(by_layer, "dW")

# %% [markdown]
r"""
Read it from right to left, as the slopes travel. With ReLU they soon level off. With sigmoids they shrink at every layer, and reach layer 0 thousands of times smaller, so the early layers hardly learn. This is the **vanishing gradient**.

A poor start can stop the slopes too. Use the three rules on the poorest of all.

### Question: `starting_from_zero`

A deep ReLU network starts with every weight and bias at 0. Which parameters does training ever move?

- **a.** All of them, but slowly at first.
- **b.** Only the output layer's bias.
- **c.** Only the first layer's, since only it sees features that are not 0.
- **d.** None at all.
"""

# %% tags=["question"]
"starting_from_zero"

# %% [markdown]
r"""
## Deep against wide

Now to train. `train` calls `gradient(theta, X, labels)` and knows nothing about layers, so `partial` fills in the other four arguments.
"""


# %%
def trained(sizes, seed):
    """Returns a forecaster, after 60 epochs from a He start."""
    rng = np.random.default_rng(seed)
    start = he_start(sizes, rng).astype(np.float32)
    gradient = partial(
        network_gradient, sizes=sizes, activation=relu, slope=relu_slope, loss_slope=mae_slope
    )
    thetas = list(watch(train(gradient, start, X_train, labels_train, 64, 60, 0.05, rng), 60))
    theta = thetas[-1]
    return lambda X: predict_network(theta, X, sizes, relu)


# %% [markdown]
r"""
Adding layers also adds parameters, so a deeper network might win just by being bigger. For a fair test, give each shape the same budget, about 5,800 parameters. And since the start and the shuffles are random, train each from three seeds.

**Predict: which shape does best on the validation days?** The cell takes a few seconds.
"""

# %%
shapes = {"1 × 100": [56, 100, 1], "2 × 52": [56, 52, 52, 1], "4 × 35": [56, 35, 35, 35, 35, 1]}
scores = {}
scores["Same as yesterday"] = score(lambda X: X[:, -1])
scores["Same day last week"] = score(lambda X: X[:, -7])
for name in shapes:
    print(f"{name} has {network_size(shapes[name]):,} parameters")
    for seed in range(3):
        scores[f"{name}, seed {seed}"] = score(trained(shapes[name], seed))
Table(["MAE, thousand riders", "train", "validation"], scores)

# %% [markdown]
r"""
All three beat the baselines easily, but **depth does not win here**. Two layers fit the training days a little more closely than one, and gain nothing on validation days. Four narrow layers do worse there. (The 1 × 100 network is a little behind lesson 08's, whose smaller start suits a single layer.)

The folds showed that *some* functions are far cheaper to build deep. But tomorrow's riders are mostly a blend of recent weeks, with a few corrections, and one layer can say that.

Depth earns its name where patterns are built from patterns, as objects are from shapes and shapes from edges. The lecture gives the record for recognising pictures: AlexNet, with 8 layers, was wrong 16.4% of the time in 2012. Two years later VGG had 19 layers and 7.3%, and GoogLeNet 22 layers and 6.7%. Then came ResNet, with 152.

### In your own words

A colleague trains `[56, 100, 1]` once and `[56, 100, 100, 1]` once. The second has a validation MAE that is lower by 0.02, and they conclude that deep beats wide. Give two reasons why this does not follow, and say how you would mend the experiment. Three to five sentences are enough.
"""

# %% [markdown] tags=["written"] name="a_fair_test_of_depth" points=2
r"""
The deeper network has 15,901 parameters against 5,801, so any gain could come from its size and not from its depth. Also, a single run depends on its random start and shuffles, and in our table the seed alone moves the validation MAE by a few hundredths. I would compare shapes with about the same number of parameters, train each from several seeds, and believe a difference only if it is larger than the spread between seeds.

**Marking guide.** 1 point: the parameter counts differ, so match them. 1 point: 0.02 is within the spread between seeds, so repeat with several.
"""

# %% [markdown] tags=["terms"]
r"""
## What you learned

- A deep network is one layer, repeated: each layer's activations are the next layer's features.
- The forward pass keeps each layer's input and sums. The backward pass uses them to carry the slopes from the loss to every parameter.
- The starting weights must keep the signal level. For ReLU, their standard deviation is $\sqrt{2/\text{features}}$.
- Depth can build some functions very cheaply. Whether it helps on your data is a matter for a fair experiment.

| English | 繁體中文 | Meaning |
|---|---|---|
| neuron | 神經元 | Another name for a unit |
| hidden layer | 隱藏層 | A layer of units between the features and the output |
| output layer | 輸出層 | The last layer, whose sum is the prediction |
| neural network | 類神經網路 | Layers of units, each feeding the next |
| deep learning | 深度學習 | Learning with a network of many hidden layers |
| vanishing gradient | 梯度消失 | Slopes that shrink at each layer on the way back, until early layers cannot learn |
| He start | He 初始化 | Random starting weights, scaled so that a ReLU network's signal stays level |
"""

# %% [markdown]
r"""
Look at the table of shapes once more. The deepest network is about as good as the others on the days it trained on, and worse on the days it did not. So a low training loss is no promise. What happens if we lift the budget, and let a deep network fit its training days as closely as it likes?

**Next: [10 · Overfitting](10_overfitting.ipynb)**
"""
