"""The pools of processes that run slow jobs. They know nothing of HTTP."""
