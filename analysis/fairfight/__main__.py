from fairfight.cli import main

main()
