"""How the site is doing: counts by day, for the admin site's first page and for `/metrics`."""
