package source

import "github.com/scanlab/scanlab/core/engine/types"

// Op is the kind of a Predicate.
type Op uint8

// The kinds of predicate. There is no NOT: it is pushed into the leaves.
const (
	Opaque  Op = iota // Says nothing that a bound or an index could use.
	And               // With no Terms it is always true.
	Or                // With no Terms it is never true.
	Between           // The column lies from Low to High.
	In                // The column equals one of Values.
	IsNull
	NotNull
)

// Predicate is a WHERE clause as bounds on single columns, in the columns' own
// types. Every row that the clause keeps satisfies it.
type Predicate struct {
	Op    Op
	Terms []Predicate

	Column    int
	Low, High *Bound        // Nil for no bound.
	Values    []types.Value // Ascending, distinct and not null.

	// Text is the SQL that a leaf came from, and Columns the columns that it names.
	Text    string
	Columns []int
	// Loose marks a leaf that also admits rows that its SQL does not, as the range of LIKE 'a%z' does.
	Loose bool
	// Obstacle says what keeps a leaf from being a plain test of a column. The
	// bounds of year(c) = 2026 are still worked out, but it has an obstacle.
	Obstacle Obstacle
}

// Bound is one end of a range.
type Bound struct {
	Value types.Value
	Open  bool // The value itself is outside the range.
}

// Obstacle is a reason why a condition is not a plain test of a column.
type Obstacle uint8

// The obstacles.
const (
	NoObstacle      Obstacle = iota
	FunctionApplied          // A function or arithmetic wraps the column.
	TextAsNumber             // A text column is cast to be compared.
	LeadingWildcard          // LIKE starts with % or _.
	OtherObstacle            // Two columns are compared, or NOT LIKE, and so on.
)
