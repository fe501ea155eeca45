from acesup_site.cli import main

main()
