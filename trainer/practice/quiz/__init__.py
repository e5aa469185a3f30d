"""Quizzes, and the mistakes that come back in them."""
