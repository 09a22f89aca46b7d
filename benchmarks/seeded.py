"""The seed of a benchmark, which is new for each run unless it is given, and always printed."""

import argparse
import secrets


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    return parser


def parsed(parser):
    arguments = parser.parse_args()
    print(f"Seed {arguments.seed}\n")
    return arguments
