from bilex.cli import main

main(prog_name="bilex")
