"""What runs beside the learner: checks, hints and messages. It holds no answers."""
