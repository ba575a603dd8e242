"""Every method and interface, timed beside the peers."""
