from descentlab.data import page_views
from descentlab.explorers.overfitting import overfitting
from descentlab.explorers.playground import playground
from descentlab_reference.all_parameters import sigmoid_slope
from descentlab_reference.batches_and_epochs import train
from descentlab_reference.deep_layers import he_start, network_gradient, predict_network
from descentlab_reference.linear_model import mae_slope, make_windows
from descentlab_reference.overfitting import learning_curve, worst_days
from descentlab_reference.relu import relu, relu_slope
from descentlab_reference.sigmoids import sigmoid

NETWORK = {
    "make_windows": make_windows,
    "train": train,
    "network_gradient": network_gradient,
    "he_start": he_start,
    "predict_network": predict_network,
}


def mse_slope(predictions, labels):
    return 2 * (predictions - labels) / len(labels)


CHOICES = {
    "activations": {"ReLU": (relu, relu_slope), "sigmoid": (sigmoid, sigmoid_slope)},
    "losses": {"MAE": mae_slope, "MSE": mse_slope},
}

GALLERY = {
    "playground": lambda: playground(**NETWORK, **CHOICES),
    "overfitting": lambda: overfitting(
        page_views(),
        learning_curve,
        worst_days,
        **NETWORK,
        activation=relu,
        slope=relu_slope,
        loss_slope=mae_slope,
    ),
}
