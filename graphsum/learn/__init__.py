"""What a trained network reads, what it has learnt, and how it runs. `graphsum.training` makes one."""
