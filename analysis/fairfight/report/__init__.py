"""The report's sections, its page and its files. Internal; `fairfight report` is its interface."""

__all__: list[str] = []
