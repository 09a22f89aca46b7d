"""Whether the answers are right: accuracy on real data, and simulations of the analyses."""
