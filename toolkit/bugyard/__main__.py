from bugyard.cli import main

main()
