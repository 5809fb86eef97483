from descentlab.data import riders
from descentlab.explorers.batches import noisy_path
from descentlab.explorers.depth import folding
from descentlab_reference.batches_and_epochs import make_batches, run_epoch
from descentlab_reference.deep_layers import forward
from descentlab_reference.gradient_descent import gradient_descent, line_gradient
from descentlab_reference.linear_model import standardise
from descentlab_reference.relu import relu

counts = riders().until("2014-12-31").counts
series = standardise(counts, counts[56:])
LINE = series[49:-7], series[56:], line_gradient, gradient_descent

GALLERY = {
    "batches_alone": lambda: noisy_path(*LINE),
    "batches": lambda: noisy_path(*LINE, make_batches, run_epoch),
    "depth_alone": folding,
    "depth": lambda: folding(forward, relu),
}
