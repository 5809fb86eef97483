"""Still pictures for the lessons, a module for each subject."""
