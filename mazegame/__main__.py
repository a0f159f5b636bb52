from mazegame.cli.main import main

raise SystemExit(main())
