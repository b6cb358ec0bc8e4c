from bilex.cli import main

main()
