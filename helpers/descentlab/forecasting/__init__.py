"""What `descentlab forecast` does: compare models, pick one, and forecast the next week.

No model is written here. The course's functions come in as a `Toolkit`.
"""
