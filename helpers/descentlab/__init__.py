"""What lessons stand on: data, plots, explorers, the workspace and the command line."""
