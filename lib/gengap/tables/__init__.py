"""A learner's own table: reading it, comparing models on it, and saying what came of that."""
