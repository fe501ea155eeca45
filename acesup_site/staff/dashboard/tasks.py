from acesup_site.staff.dashboard import counting  # noqa: F401 - declares a job
