"""The installed site: its service worker, its manifest and what works with no network."""
