from .builder.commands import main

main()
