"""nbgrader reads this when it is run in this folder."""

from typing import Any

from nbgrader.converters import Autograde
from nbgrader.preprocessors import DeduplicateIds


class MarkLastCopy(DeduplicateIds):  # type: ignore[misc]
    """nbgrader 0.9 leaves a copied cell half marked, and then stops the whole class's marking."""

    def preprocess_cell(self, cell: Any, resources: Any, cell_index: int) -> Any:
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell, resources = super().preprocess_cell(cell, resources, cell_index)
        if name and not cell.metadata.nbgrader:
            del cell.metadata["nbgrader"]
            student = resources["nbgrader"]["student"]
            self.log.warning(f"{student} duplicated the cell {name!r}. The last copy is marked.")
        return cell, resources


c = get_config()  # type: ignore[name-defined]  # noqa: F821
c.CourseDirectory.course_id = "gengap"
c.ClearSolutions.code_stub = {"python": "raise NotImplementedError  # Your code goes here."}
c.Execute.timeout = 120  # Seconds for a cell: ample for any reasonable method.
c.Autograde.sanitize_preprocessors = [
    MarkLastCopy if step is DeduplicateIds else step
    for step in Autograde.sanitize_preprocessors.default()
]
