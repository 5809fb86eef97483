from descentlab.explorers.follow_a_nudge import follow_a_nudge
from descentlab.explorers.two_relus import ramp_by_formula, two_relus
from descentlab_reference.all_parameters import sigmoid_slope
from descentlab_reference.relu import ramp_from_relus, relu

GALLERY = {
    "nudge_alone": follow_a_nudge,
    "follow_a_nudge": lambda: follow_a_nudge(sigmoid_slope),
    "two_relus": two_relus,
    "ramp_by_formula": lambda: ramp_by_formula(relu, ramp_from_relus),
}
