package source

// Planner is a Reader with several ways to its rows, which it chooses among.
type Planner interface {
	// Plan is Scan for a query with a WHERE clause, whose columns are the Reader's.
	// The cursor yields at least the rows that meet it, in any order. The measured
	// figures of the plan are complete once the cursor's Pages has been called.
	// Where leading is not nil, the cursor may leave out the rows that it rules out.
	Plan(request Request, where Predicate, leading *Leading) (Cursor, *Plan, error)
}

// Method is a way to reach rows.
type Method string

// The methods.
const (
	Unusable     Method = ""
	FullScan     Method = "scan"         // Every leaf of the table.
	KeyRange     Method = "range"        // Part of the table, by its primary key.
	Lookup       Method = "lookup"       // Part of an index, and a trip to the table for each entry.
	Pushdown     Method = "pushdown"     // A lookup that tests entries before their trips.
	Covering     Method = "covering"     // Part of an index that holds every column wanted.
	IndexScan    Method = "indexscan"    // All of such an index.
	SkipScan     Method = "skipscan"     // Part of such an index for each value of its first column.
	Union        Method = "union"        // The rows that any of several indexes finds.
	Intersection Method = "intersection" // The rows that two indexes both find.
	Ordered      Method = "ordered"      // The first entries of a tree that has the order of ORDER BY, min or max.
)

// Plan is how a query reached its rows, and why.
type Plan struct {
	Method Method `json:"method"`
	// Summary says in one sentence what was done.
	Summary string `json:"summary"`
	// Paths holds the full scan, then each index, then any merge of indexes.
	Paths []Path `json:"paths"`

	// Trees counts the pages that running the plan read. This and the rest are measured.
	Trees []TreePages `json:"trees"`
	// ProbePages were read only to estimate the cost of paths that were not chosen.
	ProbePages int `json:"probePages"`
	// Visits counts a page each time that it was used, though it is read once.
	Visits int `json:"visits"`
	// Entries were read from secondary indexes, and Trips made from them to the table.
	Entries int `json:"entries"`
	Trips   int `json:"trips"`
}

// Path is one way that was considered.
type Path struct {
	Name   string `json:"name"`
	Method Method `json:"method"`
	Chosen bool   `json:"chosen"`
	// Reason says why it was or was not used.
	Reason string    `json:"reason"`
	Key    []KeyPart `json:"key"`
	// Entries is how many it would read, counted by going down to both ends of each range. For an ordered path it is an estimate.
	Entries int `json:"entries"`
	// Cost is modelled, in pages read in sequence. An unusable path has none.
	Cost float64 `json:"cost"`
}

// KeyPart is a column of an index, and what it does for a query.
type KeyPart struct {
	Column string `json:"column"`
	// Role is "equal" or "range" where it narrows the search, "skip" where each of its
	// values is tried, "filter" where it is only tested, "order" where it only gives the order, and otherwise "".
	Role string `json:"role"`
	// Inherited marks a column of the primary key, which every index entry carries.
	Inherited bool `json:"inherited"`
}

// TreePages counts the pages of one tree that were read.
type TreePages struct {
	Name   string `json:"name"`
	Inner  int    `json:"inner"`
	Leaves int    `json:"leaves"`
	// Height, AllLeaves and Bytes describe the whole tree.
	Height    int   `json:"height"`
	AllLeaves int   `json:"allLeaves"`
	Bytes     int64 `json:"bytes"`
}
