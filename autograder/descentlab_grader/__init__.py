"""What runs for the instructor: intake, repair, confinement, gradebook and reports."""
