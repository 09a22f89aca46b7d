"""Every method and analysis through every interface."""
