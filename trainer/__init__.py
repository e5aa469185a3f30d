"""Review, quizzes, play and progress, with the terminal and the browser as thin fronts."""
