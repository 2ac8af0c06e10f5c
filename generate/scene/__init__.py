"""What a figure is made of: colours, shapes and keyframes. Nothing here knows the game."""
