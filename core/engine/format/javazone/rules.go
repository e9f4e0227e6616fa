package javazone

import (
	// Hive and Spark write timestamps in their machine's time zone, and neither a browser nor Windows gives Go the rules.
	_ "time/tzdata"
)
