"""The user model, its sessions, and the rules for names."""
