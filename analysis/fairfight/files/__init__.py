"""Reading studies, and writing tables and folders. Internal."""

__all__: list[str] = []
