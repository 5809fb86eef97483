"""Where students' code runs: a confined fork of a warm process that has never held an answer."""
