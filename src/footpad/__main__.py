from footpad.cli import main

main()
