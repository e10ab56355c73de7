"""Running a scenario: on threads or executors, and keeping finished pieces."""
