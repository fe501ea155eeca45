"""The site's own pages: privacy, About, what crawlers read and the operator's announcement."""
