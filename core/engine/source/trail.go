package source

import "github.com/scanlab/scanlab/core/engine/store"

// Follower is a Format that can trace how a value is stored, in more detail than its spans give.
type Follower interface {
	// Leaves names a file's leaf columns.
	Leaves(blob store.Blob) ([]string, error)
	// Follow traces one entry of a chunk; all three positions count from 0. In a file
	// with no nested columns, a leaf is a column and an entry is a row of the group.
	Follow(blob store.Blob, group, leaf int, entry int64) (*Trail, error)
}

// Trail follows one value from the table to its bytes in the file.
type Trail struct {
	// Entries counts the values and nulls that the column has in the chosen group.
	Entries int64 `json:"entries"`
	// Value is the value as text, or "NULL".
	Value string `json:"value"`
	// Page is the data page that holds it, header and all, or the smallest part that is known to.
	Page  store.Range `json:"page"`
	Steps []TrailStep `json:"steps"`
}

// TrailStep is one thing that happens to a value on its way into the file.
type TrailStep struct {
	// Stage is "levels", "dictionary", "encoding", "compression" or "page".
	Stage string `json:"stage"`
	Text  string `json:"text"`
	// Bits lists the encoded bits that the value depends on, as they are before compression.
	Bits []TrailBits `json:"bits,omitempty"`
}

// TrailBits is a stretch of encoded bits.
type TrailBits struct {
	Meaning string `json:"meaning"`
	// Digits is whole bytes in hex, or else the bits from the most significant down.
	Digits string `json:"digits"`
	Length int    `json:"length"` // In bits.
	// InFile is the bytes that hold them, or the compressed body that they are hidden in.
	InFile store.Range `json:"inFile"`
}
