"""What a training run is, whichever algorithm learns: settings, its folder, the loop and the display."""
