"""Drawing on an Axes from plain tables. Internal; changes no global matplotlib state."""

__all__: list[str] = []
