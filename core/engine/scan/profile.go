package scan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/engine/store"
)

// Mechanism is a way of reading less.
type Mechanism uint8

// The mechanisms, in the order that a scan tries them.
const (
	Folders Mechanism = iota
	Hidden            // Folders of a period, such as c_month=2026-09.
	Statistics
	Bloom
	PageIndex
	Columns
	mechanisms
)

// MechanismNames holds each Mechanism's name in a reader profile.
var MechanismNames = []string{"folders", "hidden", "stats", "bloom", "pageindex", "columns"}

// Profile says what a reader uses. The zero Profile uses everything.
type Profile struct {
	Off [mechanisms]bool
	// Gap merges reads that lie closer than this many bytes.
	Gap int64
}

var setting = phrase.Syntax(`([^\s=,;]+)(?:\s*=\s*([^\s,;]*))?`)

// ParseProfile reads a line such as "stats=off gap=8KB".
func ParseProfile(line string) (p Profile, err error) {
	if line == "" {
		return p, nil
	}
	names := append(slices.Clone(MechanismNames), "gap")
	for _, at := range setting().FindAllStringSubmatchIndex(line, -1) {
		name, value := strings.ToLower(line[at[2]:at[3]]), ""
		if at[4] >= 0 {
			value = strings.ToLower(line[at[4]:at[5]])
		}
		mistake := &phrase.Mistake{Text: line, Start: at[0], End: at[1]}
		which := slices.Index(names, name)
		switch {
		case which < 0:
			mistake.End = at[3]
			mistake.Suggestion = phrase.Nearest(name, names)
			mistake.Message = phrase.F("a reader has no setting %q; it has %s", name, strings.Join(names, ", "))
		case name == "gap":
			if p.Gap, err = store.ParseSize(value); err != nil {
				mistake.Message = err.Error()
			}
		case value == "on" || value == "off":
			p.Off[which] = value == "off"
		default:
			mistake.Message = phrase.F("write %[1]s=on or %[1]s=off", name)
		}
		if mistake.Message != "" {
			return p, mistake
		}
	}
	return p, nil
}

// String returns the line that ParseProfile reads as p.
func (p Profile) String() string {
	var parts []string
	for which, off := range p.Off {
		if off {
			parts = append(parts, MechanismNames[which]+"=off")
		}
	}
	if p.Gap > 0 {
		parts = append(parts, "gap="+strconv.FormatInt(p.Gap, 10))
	}
	return strings.Join(parts, " ")
}
