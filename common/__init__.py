"""The ground floor: players, jobs, and the plumbing that every app shares."""
