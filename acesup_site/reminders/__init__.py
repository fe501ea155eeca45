"""A daily reminder by Web Push, for players who ask for one."""
