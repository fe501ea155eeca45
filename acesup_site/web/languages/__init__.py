"""Which language each visitor reads. The catalogues are in `acesup_site/locale`."""
