package source

// Leading says that the answer depends only on the first rows that meet the WHERE clause, in each
// of some orders. That is true of ORDER BY with LIMIT, and of min and max.
type Leading struct {
	// Orders has several entries only where a row may be yielded more than once.
	Orders [][]SortKey
	// Rows is how many rows of each order count. Of rows that tie for the last place, any will do.
	Rows int
	// Passed counts the rows yielded so far that met the WHERE clause.
	Passed func() int64
}

// SortKey is a column to order by.
type SortKey struct {
	Column     int
	Descending bool
	NullsFirst bool
}
