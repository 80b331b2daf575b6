from tetris_ecs.cli import main

if __name__ == "__main__":
    main()
