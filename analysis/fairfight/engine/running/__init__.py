"""Running a scenario: on threads, processes or executors, and keeping finished pieces."""
