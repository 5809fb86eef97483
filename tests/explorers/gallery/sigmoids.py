from descentlab.explorers.build_a_curve import build_a_curve
from descentlab.explorers.more_sigmoids import more_sigmoids
from descentlab.explorers.network_and_matrices import network_and_matrices
from descentlab.explorers.one_sigmoid import one_sigmoid
from descentlab_reference.matrix_form import affine, predict_sigmoids, sigmoid_layer
from descentlab_reference.sigmoids import (
    hard_sigmoid,
    piecewise_linear,
    sigmoid,
    soften,
    sum_of_sigmoids,
)

GALLERY = {
    "build_a_curve_alone": build_a_curve,
    "build_a_curve": lambda: build_a_curve(hard_sigmoid, "Hill"),
    "one_sigmoid": lambda: one_sigmoid(sigmoid),
    "more_hard_sigmoids": lambda: more_sigmoids(piecewise_linear),
    "more_sigmoids": lambda: more_sigmoids(piecewise_linear, soften, sum_of_sigmoids),
    "network_alone": network_and_matrices,
    "network_and_matrices": lambda: network_and_matrices(affine, sigmoid_layer, predict_sigmoids),
}
