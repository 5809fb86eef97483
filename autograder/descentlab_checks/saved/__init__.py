"""Saved notebooks: read one, find the learner's work in it, and run that work in a child process.

`descentlab check`, `progress`, `update` and class grading all stand on this, on any system.
"""
