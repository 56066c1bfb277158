"""nbgrader reads this when it is run in this folder."""

c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.CourseDirectory.course_id = "gengap"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # Your code goes here."}
c.Execute.timeout = 120  # Seconds for a cell: ample for any reasonable method.
