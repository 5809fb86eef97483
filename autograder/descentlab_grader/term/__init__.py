"""A term around the grader: handouts go out, downloads come in, grades and feedback go back."""
