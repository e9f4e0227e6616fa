package encoding

import "github.com/scanlab/scanlab/core/engine/phrase"

// Role says what a Part is for.
type Role string

// The roles. Each comment says what the part's Number is.
const (
	Value        Role = "value"         // Nothing: the bytes are the value, or the rest of it after a shared prefix.
	Length       Role = "length"        // The bytes that follow.
	BitWidth     Role = "width"         // The bits of each packed value.
	RepeatHeader Role = "repeat-header" // The length of the run.
	Repeated     Role = "repeated"      // The value that repeats.
	PackedHeader Role = "packed-header" // The groups of eight that follow.
	Packed       Role = "packed"        // One value.
	Padding      Role = "padding"       // Nothing.
	BlockSize    Role = "block-size"    // The differences in a block.
	Miniblocks   Role = "miniblocks"    // The miniblocks in a block.
	Total        Role = "total"         // The number of values.
	FirstValue   Role = "first"         // The first value.
	LeastDelta   Role = "least-delta"   // The least difference in a block.
	Excess       Role = "excess"        // How far one difference is above its block's least.
	StreamByte   Role = "stream-byte"   // Which byte of the value it is, from 0.
)

// Subject says what the numbers in a Part stand for, where that is not the values themselves.
type Subject string

// The subjects.
const (
	Codes    Subject = "codes"
	Lengths  Subject = "lengths"
	Prefixes Subject = "prefixes"
)

// Part is a stretch of encoded bits. The parts of an encoding come in order and
// cover it with no gap; they stop early where it is damaged. A part may have no bits.
type Part struct {
	Start   int     `json:"start"` // In bits.
	End     int     `json:"end"`
	Role    Role    `json:"role"`
	Subject Subject `json:"subject,omitempty"`
	// The part is needed to decode Count values, starting with value First.
	First  int   `json:"first"`
	Count  int   `json:"count"`
	Number int64 `json:"number"`
}

// Concerns reports whether the part is needed to decode the value at this position.
func (p Part) Concerns(value int) bool { return value >= p.First && value < p.First+p.Count }

// String says in words what the bits hold.
func (p Part) String() string {
	text := p.meaning()
	switch p.Subject {
	case Codes:
		return phrase.F("dictionary codes: %s", text)
	case Lengths:
		return phrase.F("lengths: %s", text)
	case Prefixes:
		return phrase.F("shared prefix lengths: %s", text)
	}
	return text
}

func (p Part) meaning() string {
	switch p.Role {
	case Value:
		return phrase.F("the bytes of value %s", phrase.Count(p.First+1))
	case Length:
		return phrase.N(p.Number, "a length of %s byte", "a length of %s bytes")
	case BitWidth:
		return phrase.N(p.Number, "each takes %s bit", "each takes %s bits")
	case RepeatHeader:
		return phrase.F("a run of %s", phrase.Count(p.Number))
	case Repeated:
		return phrase.F("%d, repeated", p.Number)
	case PackedHeader:
		return phrase.N(p.Number, "%s group of eight, bit-packed", "%s groups of eight, bit-packed")
	case Packed:
		return phrase.F("%d, bit-packed", p.Number)
	case BlockSize:
		return phrase.F("%d differences per block", p.Number)
	case Miniblocks:
		return phrase.F("%d miniblocks per block", p.Number)
	case Total:
		return phrase.N(p.Number, "%s value in all", "%s values in all")
	case FirstValue:
		return phrase.F("the first is %d", p.Number)
	case LeastDelta:
		return phrase.F("the least difference in this block is %d", p.Number)
	case Excess:
		return phrase.F("the least difference plus %d", uint64(p.Number))
	case StreamByte:
		return phrase.F("byte %d of value %s", p.Number+1, phrase.Count(p.First+1))
	}
	return phrase.T("padding")
}
