"""Measure speed, memory and waiting on this machine."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass
