"""Which language each visitor reads, and the upkeep of the catalogues in `acesup_site/locale`."""
