package api

import (
	"github.com/scanlab/scanlab/core/engine/phrase"
	"github.com/scanlab/scanlab/core/lesson/levels"
)

// DremelRequest shreds nested records.
type DremelRequest struct {
	// Schema is in Parquet's notation: message M { repeated int32 a; }.
	Schema string `json:"schema"`
	// Records is JSON objects, one after another.
	Records string `json:"records"`
	// Without names the columns that reassembly does not read.
	Without []string `json:"without,omitempty"`
}

// DremelResult is the records as columns, and the steps that put them together again.
type DremelResult struct {
	Columns []levels.LeafColumn   `json:"columns"`
	Steps   []levels.AssemblyStep `json:"steps"`
	Summary string                `json:"summary"`
}

// DremelOperations returns the operations of this lesson.
func DremelOperations() []Operation {
	return []Operation{
		Define("dremel", "Shred nested records into columns with repetition and definition levels, and reassemble them.", shredRecords),
	}
}

func shredRecords(_ *Call, r DremelRequest) (*DremelResult, error) {
	root, err := levels.Schema(r.Schema)
	if err != nil {
		return nil, InField("schema", err)
	}
	s, err := levels.Shred(root, r.Records)
	if err != nil {
		return nil, InField("records", err)
	}
	steps, err := s.Replay(r.Without)
	if err != nil {
		return nil, InField("without", err)
	}
	levelBytes := 0
	for _, c := range s.Columns {
		levelBytes += c.LevelBytes
	}
	summary := phrase.F("%s became %s with %s. Their levels, which hold all of the nesting, take %s.",
		phrase.N(s.Records, "%s record", "%s records"), phrase.N(len(s.Columns), "%s flat column", "%s flat columns"),
		phrase.N(s.Entries(), "%s entry", "%s entries"), phrase.N(levelBytes, "%s byte", "%s bytes"))
	if len(steps) < s.Entries() {
		summary = phrase.F("%s The chosen columns are put together from %s alone.", summary, phrase.N(len(steps), "%s entry", "%s entries"))
	}
	return &DremelResult{s.Columns, steps, summary}, nil
}
