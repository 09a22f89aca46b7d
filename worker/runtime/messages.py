"""What a worker and its solver process say to each other.

The worker sends a job's id and input size, then the input in chunks. The solver sends messages
that begin with one of these bytes.
"""

import struct

ORDER = struct.Struct("<32sQ")

READY = b"W"
PROGRESS = b"P"
"""Then the share done and the stage, as JSON."""
RESULT = b"R"
PROBLEM = b"E"
