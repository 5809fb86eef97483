from descentlab.data import page_views
from descentlab.explorers.line_by_hand import line_by_hand
from descentlab_reference.functions_and_loss import mae, pair_days, predict_line

x, labels = pair_days(page_views().counts)

GALLERY = {
    "line_alone": lambda: line_by_hand(x, labels),
    "line_by_hand": lambda: line_by_hand(x, labels, predict=predict_line, loss=mae),
}
