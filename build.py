from pizarra.builder.commands import main

main(default_command="build")
