from gesturegan.cli import main

main()
