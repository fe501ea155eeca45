"""The site's own pages: privacy, About, robots.txt and the operator's announcement."""
