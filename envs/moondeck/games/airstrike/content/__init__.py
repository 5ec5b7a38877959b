"""What is fixed before play: the options, the data files, and the Tables record that they are packed into."""
