"""The functions behind the commands, one for each."""
