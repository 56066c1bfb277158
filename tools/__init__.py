"""For authors: building the lessons, running them, and driving them in a browser."""
