"""Values, errors, grades, match equity and explanations."""
