"""The `ordimap` command."""
