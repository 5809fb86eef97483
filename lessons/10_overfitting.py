# %% [markdown]
r"""
# 10 · Overfitting

**You can now build a network of any depth. So why not a hundred layers?**

In the lecture, each added layer lowers the training loss: 0.28, 0.18, 0.14 and then 0.10 thousand views. On unseen days the loss goes 0.43, 0.39, 0.38 and then *up*, to 0.44. The best-trained model is the worst forecaster.

Your function, loss and optimisation are finished. This lesson is about what the three steps cannot tell you: whether a model will work tomorrow. You will catch a network memorising, stop it in time, choose a depth without fooling yourself, and find the days that no depth can predict. Allow about an hour.
"""

# %%
from functools import partial

import numpy as np

from descentlab import data
from descentlab.explorers.overfitting import overfitting
from descentlab.plots.seeds import plot_seeds
from descentlab.plots.series import plot_forecast
from descentlab.tables import Table
from descentlab.training import watch
from descentlab_checks.lesson import Lesson
from descentlab_reference.batches_and_epochs import train
from descentlab_reference.deep_layers import he_start, network_gradient, predict_network
from descentlab_reference.functions_and_loss import mae
from descentlab_reference.linear_model import mae_slope, make_windows, split_in_time, standardise
from descentlab_reference.relu import relu, relu_slope

lesson = Lesson("10_overfitting", globals())

# %% [markdown]
r"""
## A network with too little to learn from

Trouble is easiest to see where data is scarce, so go back to the Strasbourg page views. With 14 days of history, and the last 137 days kept for validation, there are 399 training examples. Three hidden layers of 100 have 21,801 parameters: room to store every label, noise and all.

To see whether the network does that, you need two instruments. The first scores the θ of every epoch. Loss against epoch is called a **learning curve**.

### Exercise: `learning_curve`

Return an array with the MAE of each θ in `thetas`, in order. `predict(theta, X)` gives that θ's predictions, and your `mae` from lesson 01 is ready to use.

`thetas` may be a *generator*, which is Python's name for what a function with `yield` gives (no relation to `rng`). You can loop over it once, but it has no `len` and no `[0]`.
"""

# %% tags=["exercise"]
from descentlab_reference.overfitting import learning_curve

# %% [markdown]
r"""
A mean hides the interesting days. The second instrument finds them.

### Exercise: `worst_days`

Return the positions of the `count` days with the largest absolute error, the worst first, as an array of whole numbers. You may assume there are no ties.

`np.argsort(a)` gives the positions that would sort `a` from smallest to largest: for `[30, 10, 20]` it gives `[1, 2, 0]`. As in lesson 09, `a[::-1]` is `a` backwards.
"""

# %% tags=["exercise"]
from descentlab_reference.overfitting import worst_days

# %% [markdown]
r"""
Below, the functions of lessons 08 and 09 train that network for 150 epochs, and your two instruments watch. First sketch the two learning curves in your head: where does each one end up? "Same as yesterday" scores about 0.12 on these validation days.

**Press Play, then drag back to the epoch at which you would have stopped. Then try 1 layer, and 4. Does depth bring a lower validation loss, or only a lower training loss?**
"""

# %%
views = data.page_views()
overfitting(
    views,
    learning_curve,
    worst_days,
    make_windows=make_windows,
    train=train,
    network_gradient=network_gradient,
    he_start=he_start,
    predict_network=predict_network,
    activation=relu,
    slope=relu_slope,
    loss_slope=mae_slope,
)

# %% [markdown]
r"""
With three layers, the network ends up missing its training days by fewer than 20 views a day. Nobody can forecast a web page that well. On the validation days it misses by over 120, which is no better than "same as yesterday". And depth does not help: four layers end with a far lower training loss than a single layer, but a higher validation loss.

The first epochs found something true of all days. After that, the network went on lowering its loss the only way it could, by learning the accidents of these particular days. Better on the training data, but no better or even worse on unseen data: this is **overfitting**.

It is the opposite of lesson 03's trouble, and the two need opposite cures:

| Training loss | Validation loss | Name | What helps |
|---|---|---|---|
| poor | poor | model bias, or optimisation that has not finished | a more flexible model, better features, a better learning rate |
| good | much worse | overfitting | more data, a simpler model, stopping earlier |

### Question: `reading_the_curves`

A friend's network has a training MAE of 4.1 and a validation MAE of 4.2. "Same day last week" scores 1.4 on both. What is going on?

- **a.** It is overfitting, since its validation loss is far worse than the baseline's.
- **b.** Its validation days are much harder than its training days.
- **c.** It is too simple, or not trained enough.
- **d.** Nothing is wrong, since its two losses are nearly equal.
"""

# %% tags=["question"]
"reading_the_curves"

# %% [markdown]
r"""
## Stop while you are ahead

You chose where to stop by eye. Here is the same thing as a rule. Watch the validation loss, remember the best θ so far, and give up once it has stood unbeaten for a while. This is **early stopping**.

Why wait at all? Because the curve wobbles, and one bad epoch means little. The number of bad epochs in a row that we will sit through is the **patience**. With a patience of 2:

| Position | 0 | 1 | 2 | 3 | 4 | 5 | 6 |
|---|---|---|---|---|---|---|---|
| Validation loss | 9 | 7 | 8 | **5** | 6 | 5.5 | 4 |
| New lowest? | yes | yes | no | yes | no | no: **stop** | never trained |

We keep the θ from position 3. Position 6 would have been better still, but we never find out. That is the price of stopping.

### Exercise: `stop_early`

Take θs from `thetas` one at a time, and score each with `validation_loss(theta)`. Stop as soon as `patience` of them in a row have failed to set a new lowest loss; a tie is not a new lowest. Stop too if they run out. Return the best θ and its position, counted from 0.

Each θ that you take costs an epoch of training, so take no more than you need. `patience` is at least 1. Three tools may help: `for k, item in enumerate(items)` counts as it loops, `break` leaves a loop, and `np.inf` is larger than any loss.
"""

# %% tags=["exercise"]
from descentlab_reference.overfitting import stop_early

# %% [markdown]
r"""
We will train many networks today, so here is lesson 09's recipe under one name. It gives back `train`'s generator, so nothing is trained until someone asks that for a θ.
"""


# %%
def start_training(X, labels, sizes, batch_size, epochs, learning_rate, seed):
    rng = np.random.default_rng(seed)
    start = he_start(sizes, rng).astype(np.float32)
    gradient = partial(
        network_gradient, sizes=sizes, activation=relu, slope=relu_slope, loss_slope=mae_slope
    )
    return train(gradient, start, X, labels, batch_size, epochs, learning_rate, rng)


# %% [markdown]
r"""
Give your rule the explorer's three layers, with a patience of 20, and three seeds. **Does it stop near where you did?**
"""


# %%
def stop_on_page_views(seed):
    """Returns the epoch that was kept, and its validation MAE."""
    known = views.counts[:-137]
    windows, labels = make_windows(standardise(views.counts, known).astype(np.float32), 14)
    X_train, labels_train, X_validation, labels_validation = split_in_time(windows, labels, 137)
    sizes = [14, 100, 100, 100, 1]

    def validation_loss(theta):
        predictions = predict_network(theta, X_validation, sizes, relu)
        return known.std() * mae(predictions, labels_validation)

    thetas = start_training(X_train, labels_train, sizes, 16, 150, 0.01, seed)
    kept, position = stop_early(thetas, validation_loss, 20)
    return position + 1, validation_loss(kept)


# %%
stopped = {}
for seed in range(3):
    stopped[seed] = stop_on_page_views(seed)
Table(["Seed", "epoch kept", "its validation MAE"], stopped, digits=3)

# %% [markdown]
r"""
A fraction of the training, and a lower loss than all 150 epochs gave. But be a little suspicious of the kept θ's loss. We *picked* each θ because it scored well on those 137 days, and the lowest point of a wobbly curve is partly a lucky one. On fresh days, the luck will be gone.

## Three sets of days

Any days that help you choose something can no longer judge it fairly. So we need a third set, which has no say in anything.

| Days | Used to choose | How often you may look |
|---|---|---|
| **train** | the parameters θ | every update |
| **validation** | the hyperparameters: depth, rate, when to stop | every experiment |
| **test** | nothing | once, at the very end |

The lecture, to keep things short, chooses its depth on the same 45 days that it reports. We can do better, because the riders of 2016 have been locked away since lesson 03.

### Exercise: `split_three_ways`

There are `n` examples in time order. Return three arrays of whole-number positions, `train, validation, test`, each in rising order. The last `test_days` positions are the test set, the `validation_days` just before them are the validation set, and all the earlier ones are for training. Each set has at least one day.

With `n = 6`, `validation_days = 2` and `test_days = 1`, that is `[0, 1, 2]`, `[3, 4]` and `[5]`.
"""

# %% tags=["exercise"]
from descentlab_reference.overfitting import split_three_ways

# %%
riders = data.riders()
dates = riders.dates[56:]  # the date of each example's label
days_in_2016 = len(riders.since("2016-01-01").dates)
training, validation, test = split_three_ways(len(dates), 365, days_in_2016)
print("Train:     ", dates[training[0]], "to", dates[training[-1]])
print("Validation:", dates[validation[0]], "to", dates[validation[-1]])
print("Test:      ", dates[test[0]], "to", dates[test[-1]])

# %% [markdown]
r"""
Those positions pick out the rows. `score` is the usual one: it never touches the test days.
"""

# %%
known = riders.counts[56:][training]  # the training labels, in thousands
mean, std = known.mean(), known.std()
windows, labels = make_windows(standardise(riders.counts, known).astype(np.float32), 56)
X_train, labels_train = windows[training], labels[training]
X_validation, labels_validation = windows[validation], labels[validation]
X_test, labels_test = windows[test], labels[test]


def score(predict):
    on_train = mae(predict(X_train), labels_train)
    on_validation = mae(predict(X_validation), labels_validation)
    return std * on_train, std * on_validation


# %% [markdown]
r"""
## Is it depth, or is it luck?

Now for the lecture's last experiment: 1, 2, 3 and 4 hidden layers of 100 units. The random start and the shuffling both depend on the seed, so the same recipe gives a different network each time. We train every depth with three seeds. To keep the wait short, each gets 30 epochs, so the losses will be a little higher than lesson 09's.

**Decide which depth you expect to win on validation, then run the two cells.**
"""


# %%
def trained(depth, seed):
    """Returns a forecaster."""
    sizes = [56] + [100] * depth + [1]
    thetas = list(watch(start_training(X_train, labels_train, sizes, 64, 30, 0.05, seed), 30))
    theta = thetas[-1]
    return lambda X: predict_network(theta, X, sizes, relu)


# %%
depths = [1, 2, 3, 4]
networks = {}
train_losses = np.zeros((4, 3))  # a row for each depth, a column for each seed
validation_losses = np.zeros((4, 3))
for k in watch(range(4), 4, "depth"):
    for seed in range(3):
        network = trained(depths[k], seed)
        train_losses[k, seed], validation_losses[k, seed] = score(network)
        networks[depths[k], seed] = network
plot_seeds(depths, train_losses, validation_losses, riders.unit)

# %% [markdown]
r"""
The blue dots tell a clear story: deeper fits the training days better. The pink dots do not. To compare them fairly we need two numbers for each depth: a typical loss, and how far luck alone moves it.

For the typical loss we take the **median**, the middle value after sorting, which one wild seed cannot drag away. For luck we take the **spread**, the highest loss minus the lowest. Losses of 1.0, 1.5 and 9.0 have a median of 1.5 and a spread of 8.0.

### Exercise: `summarise_seeds`

`losses` has shape `(models, seeds)`. Return `medians, spreads`, each of shape `(models,)`. Like `np.mean`, the functions `np.median`, `np.max` and `np.min` take an `axis`.
"""

# %% tags=["exercise"]
from descentlab_reference.overfitting import summarise_seeds

# %%
train_medians, _ = summarise_seeds(train_losses)
medians, spreads = summarise_seeds(validation_losses)
scores = {}
scores["Same as yesterday"] = *score(lambda X: X[:, -1]), None  # no seed, so no spread
scores["Same day last week"] = *score(lambda X: X[:, -7]), None
for k in range(4):
    scores[f"{depths[k]} × 100"] = train_medians[k], medians[k], spreads[k]
Table(["MAE, thousand riders", "train", "validation", "validation spread"], scores)

# %% [markdown]
r"""
Here are the lecture's figures again, for its own channel.

| The lecture's MAE, thousand views | train | unseen |
|---|---|---|
| 1 × 100 | 0.28 | 0.43 |
| 2 × 100 | 0.18 | 0.39 |
| 3 × 100 | 0.14 | 0.38 |
| 4 × 100 | 0.10 | 0.44 |

Our data agrees with the lecture on one point and not on another.

**It agrees** that depth lowers the training loss, and that the gap between training and unseen days widens as it does.

**It does not agree** that three layers are best. Every depth beats both baselines by a long way, but on validation no deeper network clearly beats a single layer. Look at the spreads: the seed alone moves a loss by a few hundredths, sometimes more, so a lead of that size proves nothing. The lecture shows one run for each depth, so we cannot tell how much of its 0.38 against 0.39 was luck.

When models tie, take the simplest: it trains faster, and has less room to overfit. Here is that idea as a rule. The **leader** is the model with the lowest median. Any model whose median is at most the leader's median plus the leader's spread counts as tied with it.

| Position | 0 | 1 | 2 | 3 |
|---|---|---|---|---|
| Median | 9.0 | 5.5 | **5.0** | 8.0 |
| Spread | 6.0 | 0.1 | **1.0** | 0.2 |

The leader sets the bar at 5.0 + 1.0 = 6.0. Positions 1 and 2 clear it, and we choose 1.

### Exercise: `choose_model`

`medians` and `spreads` list the models from the simplest to the most complex. Return the position of the simplest one that is tied with the leader, as a whole number. A median exactly on the bar counts. No two medians are equal.
"""

# %% tags=["exercise"]
from descentlab_reference.overfitting import choose_model

# %% [markdown]
r"""
The choice is made on validation days alone. Only now do we open the test set, for the chosen depth and for nothing else.
"""

# %%
chosen = depths[choose_model(medians, spreads)]
on_test = []
for seed in range(3):
    network = networks[chosen, seed]
    on_test.append(std * mae(network(X_test), labels_test))

final = {}
final["Same as yesterday"] = [std * mae(X_test[:, -1], labels_test)]
final["Same day last week"] = [std * mae(X_test[:, -7], labels_test)]
final[f"Your network, {chosen} × 100"] = [np.median(on_test)]
Table(["MAE, thousand riders", "test"], final)

# %% [markdown]
r"""
That last number is the one to tell your boss. Every line of the network behind it is one that you have written, and it beats "same day last week" by about a quarter on days that influenced nothing.

It is also lower than the validation loss, and so is the baseline's. Some stretches of days are simply easier, and this one ends in August. That is why a loss should always travel with a baseline measured on the same days.

### Question: `after_the_test`

Suppose that you now try twenty more networks, and report the one with the lowest *test* loss. What should you expect of that number?

- **a.** It is probably lower than the loss on new days will be.
- **b.** It is fair, because no network was trained on the test days.
- **c.** It is probably higher than the loss on new days will be.
"""

# %% tags=["question"]
"after_the_test"

# %% [markdown]
r"""
## The day that no model saw coming

When a model is finished, look at where it is most wrong. Clark/Lake is a commuter station in the centre of Chicago. Which three days of 2015 do you think were hardest to predict? Let us ask every depth.
"""

# %%
worst = {}
for depth in depths:
    network = networks[depth, 0]
    positions = worst_days(network(X_validation), labels_validation, 3)
    worst[f"{depth} × 100"] = dates[validation][positions]
Table(["", "worst day", "second", "third"], worst)

# %%
network = networks[chosen, 0]
predictions = mean + std * network(X_validation)
plot_forecast(riders.until("2015-12-31"), predictions[-53:], days=35)  # five weeks from 9 November

# %% [markdown]
r"""
Every depth gives the same three: **Thanksgiving, Labor Day and Memorial Day**. On the Thursday of Thanksgiving the network expects a working day, and the city stays at home.

The lecture ends with just such a miss. Its model predicts a normal day, and the views collapse, because it is Lunar New Year's Eve.

### In your own words

A colleague proposes to fix the Thanksgiving miss with ten layers and ten times as many epochs. Will that work? Say why, using the table of worst days, and say what you would do instead. Two to four sentences are enough.
"""

# %% [markdown] tags=["written"] name="fixing_thanksgiving" points=2
r"""
It is unlikely to work. All four depths miss the same holidays, so flexibility is not what is lacking: the 56 counts before Thanksgiving look much like those before any autumn Thursday, and a function cannot use what it is not given. A larger network would mostly memorise the past Thanksgivings. I would add a feature from the calendar that says whether tomorrow is a holiday, and check the gain on the validation days.

**Marking guide.** 1 point: the information is missing from the features (all depths fail alike), so more capacity or training mainly overfits. 1 point: proposes a feature known in advance, such as a holiday flag or the date.
"""

# %% [markdown] tags=["terms"]
r"""
## What you learned

- A flexible model can lower its training loss by memorising. Only unseen days show whether it has learned anything.
- Train on one set of days, choose on a second, and report on a third.
- Run several seeds. A difference smaller than their spread is no difference.
- Look at the worst days. They show what the model was never told.

| English | 繁體中文 | Meaning |
|---|---|---|
| overfitting | 過度擬合 | Better on the training data, but no better or worse on unseen data |
| learning curve | 學習曲線 | The loss, drawn against the epoch |
| early stopping | 提前停止 | Ending training when the validation loss stops improving |
| patience | 耐心值 | How many epochs in a row may fail to improve before we stop |
| test set | 測試集 | Examples that influence no choice, scored once at the end |
| model selection | 模型選擇 | Choosing among models by their validation loss |
| median | 中位數 | The middle value after sorting |
| spread | 全距 | The highest value minus the lowest |
"""

# %% [markdown]
r"""
That is the whole lecture, rebuilt by you from $y = b + wx$ upwards. One thing is left to do. The lecturer predicted his own channel, and now it is your turn, with a calendar to help.

**Next: [11 · Your own channel](11_your_own_channel.ipynb)**
"""
