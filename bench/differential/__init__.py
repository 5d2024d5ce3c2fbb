"""The parts of the differential test against Jason, which bench/jason.py runs."""
