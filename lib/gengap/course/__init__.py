"""What lessons call to question the learner. The answers are kept out of sight, in `answers`."""

lazy from gengap.course.asking import check, predict

__all__ = ["check", "predict"]
