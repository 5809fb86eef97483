from descentlab.data import page_views, riders
from descentlab.explorers.broadcasting import broadcasting
from descentlab.explorers.days_of_history import days_of_history
from descentlab.explorers.descent_on_a_curve import descent_on_a_curve
from descentlab.explorers.descent_on_the_surface import descent_on_the_surface
from descentlab.explorers.line_by_hand import line_by_hand
from descentlab_reference.functions_and_loss import mae, pair_days, predict_line
from descentlab_reference.gradient_descent import gradient_descent, line_gradient, measure_slope
from descentlab_reference.linear_model import fit_linear, make_windows, predict_linear

x, labels = pair_days(page_views().counts)
three_years = riders().since("2013-01-01").until("2015-12-31")

GALLERY = {
    "broadcasting": broadcasting,
    "line_alone": lambda: line_by_hand(x, labels),
    "line_by_hand": lambda: line_by_hand(x, labels, predict=predict_line, loss=mae),
    "curve_alone": descent_on_a_curve,
    "descent_on_a_curve": lambda: descent_on_a_curve(gradient_descent, measure_slope),
    "descent_on_the_surface": lambda: descent_on_the_surface(
        x, labels, line_gradient, gradient_descent
    ),
    "days_of_history": lambda: days_of_history(
        three_years, make_windows, fit_linear, predict_linear, steps=500
    ),
}
