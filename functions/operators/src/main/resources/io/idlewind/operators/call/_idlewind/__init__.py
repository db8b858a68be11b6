"""The Python side of a task.

Every task pays for what is imported here, and `json`, `typing` or `inspect` would each take longer than all the rest.
So the modules import those only for the type checker or when a task needs them.
"""
